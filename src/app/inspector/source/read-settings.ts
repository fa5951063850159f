import { counted } from '../../../errors/wording';
import type { Layout, ReadOptions } from '../../../files/table';
import type { Other } from './Setting';

const wordsOf = (words: Record<string, string>): Map<string, string> => new Map(Object.entries(words));

const SEPARATORS = wordsOf({
  ',': 'Comma',
  ';': 'Semicolon',
  '\t': 'Tab',
  '|': 'Pipe',
  ' ': 'Space',
  ':': 'Colon',
  '~': 'Tilde',
  '^': 'Caret',
});
const ENCODINGS = wordsOf({
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16, big-endian',
  'windows-1252': 'Western',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  macintosh: 'Mac Roman',
  shift_jis: 'Japanese',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  'euc-kr': 'Korean',
});
const HEADER_ROWS = new Map(
  Array.from({ length: 21 }, (_, row) => [String(row), row === 0 ? 'No header' : `Row ${row}`]),
);
const DECIMAL_MARKS = wordsOf({ '.': 'Point', ',': 'Comma' });

const rowCounts = (from: number, to: number): Map<string, string> =>
  new Map(Array.from({ length: to - from + 1 }, (_, i) => [String(from + i), counted(from + i, 'row')]));

/** A key of a source's `read`, as a list to choose from. */
export interface ReadSetting {
  key: keyof ReadOptions;
  label: string;
  choices: Map<string, string>;
  other?: Other;
  /** The words for leaving it unset, where that is a fixed behaviour and not a guess. */
  unset?: string;
  /** The value that a choice stands for, if not the choice itself. */
  parse?: (choice: string) => ReadOptions[keyof ReadOptions];
  formats: Layout['format'][];
  /** Folded away until it is set. */
  isRare?: true;
}

const TEXT: Layout['format'][] = ['delimited', 'fixed', 'ruled'];
const GRIDS: Layout['format'][] = [...TEXT, 'workbook'];
/** A list's empty choice means unset, so the empty quote has a word. */
export const NO_QUOTE = 'none';

export const READ_SETTINGS: ReadSetting[] = [
  {
    key: 'delimiter',
    label: 'Separator',
    choices: SEPARATORS,
    other: { example: '||', pattern: '[^"]+' },
    formats: ['delimited'],
  },
  {
    key: 'widths',
    label: 'Column widths',
    choices: new Map(),
    other: { example: '8, 20, 6', pattern: String.raw`\s*[1-9]\d{0,4}([\s,;]+[1-9]\d{0,4})*\s*` },
    parse: (choice) => choice.match(/\d+/g)?.map(Number),
    formats: TEXT,
    isRare: true,
  },
  {
    key: 'encoding',
    label: 'Encoding',
    choices: ENCODINGS,
    other: { example: 'iso-8859-2', pattern: '.+' },
    formats: [...TEXT, 'json', 'jsonl'],
  },
  {
    key: 'headerRow',
    label: 'Header',
    choices: HEADER_ROWS,
    other: { example: '25', pattern: String.raw`\d{1,6}` },
    parse: Number,
    formats: GRIDS,
  },
  {
    key: 'decimalMark',
    label: 'Decimal mark',
    choices: DECIMAL_MARKS,
    formats: [...GRIDS, 'json', 'jsonl', 'parquet'],
  },
  {
    key: 'shortRows',
    label: 'Short rows',
    choices: wordsOf({ fill: 'Fill with empty cells' }),
    unset: 'Reject',
    formats: ['delimited'],
  },
  {
    key: 'headerRows',
    label: 'Header height',
    choices: rowCounts(1, 4),
    parse: Number,
    formats: GRIDS,
    isRare: true,
  },
  {
    key: 'footerRows',
    label: 'Skip at the end',
    choices: rowCounts(0, 5),
    other: { example: '12', pattern: String.raw`\d{1,6}` },
    unset: 'Nothing',
    parse: Number,
    formats: GRIDS,
    isRare: true,
  },
  {
    key: 'fillMerged',
    label: 'Merged cells',
    choices: wordsOf({ true: 'Each row has the value' }),
    unset: 'First row has the value',
    parse: Boolean,
    formats: ['workbook'],
    isRare: true,
  },
  {
    key: 'quote',
    label: 'Quotes',
    choices: wordsOf({ '"': 'Enclose cells', [NO_QUOTE]: 'Are plain text' }),
    parse: (choice) => (choice === NO_QUOTE ? '' : choice),
    formats: ['delimited'],
    isRare: true,
  },
  {
    key: 'escape',
    label: 'Inner quotes',
    choices: wordsOf({ '"': 'Doubled', '\\': 'After a backslash' }),
    formats: ['delimited'],
    isRare: true,
  },
];
