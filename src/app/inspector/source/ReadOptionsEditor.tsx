import type { ReactElement } from 'react';
import type { ReadOptions } from '../../../files/table';
import { useSourceDescription } from '../../state/source-description';
import { withEntry } from '../field-edits';
import type { EditorProps } from '../fields/editor';
import styles from '../fields/fields.module.css';
import { Frame } from '../fields/Frame';
import { ListInput } from '../fields/ValuesEditor';
import { type Other, Setting } from './Setting';
import { useLayout } from './use-reading';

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

const OTHERS: Partial<Record<keyof ReadOptions, Other>> = {
  delimiter: { example: '||', pattern: '[^"]+' },
  encoding: { example: 'iso-8859-2', pattern: '.+' },
  headerRow: { example: '25', pattern: String.raw`\d{1,6}` },
};

export function ReadOptionsEditor({ id, node, field, value, set, type }: EditorProps<ReadOptions>): ReactElement {
  const { layout } = useLayout(node);
  const { description } = useSourceDescription(node.name);
  const setting = (
    key: keyof ReadOptions,
    label: string,
    choices: Map<string, string>,
    detected?: string | number,
  ): ReactElement => (
    <Setting
      label={label}
      choices={choices}
      other={OTHERS[key]}
      value={value?.[key]?.toString()}
      detected={detected?.toString()}
      onChange={(choice) =>
        set(withEntry(value, key, key === 'headerRow' && choice ? Number(choice) : choice) as ReadOptions)
      }
    />
  );
  // A file that cannot be read has no layout, and any setting may be what mends it.
  const isText = !layout || layout.format === 'delimited';
  const sheets = new Map(layout?.sheets?.map((sheet) => [sheet, sheet]));
  const marks = new Set(description?.columns.flatMap(({ decimalMark }) => decimalMark ?? []));
  const shows = (key: keyof ReadOptions, applies: boolean): boolean => applies || value?.[key] !== undefined;
  return (
    <Frame field={field}>
      {shows('sheet', sheets.size > 0) && setting('sheet', 'Sheet', sheets, layout?.sheet)}
      {shows('delimiter', isText) && setting('delimiter', 'Separator', SEPARATORS, layout?.delimiter)}
      {shows('encoding', isText || layout.encoding !== undefined) &&
        setting('encoding', 'Encoding', ENCODINGS, layout?.encoding)}
      {shows('headerRow', isText || layout.format === 'xlsx') &&
        setting('headerRow', 'Header', HEADER_ROWS, layout?.headerRow)}
      {setting('decimalMark', 'Decimal mark', DECIMAL_MARKS, marks.size === 1 ? [...marks][0] : undefined)}
      {shows('shortRows', isText) && (
        <div className={styles.pair}>
          <label htmlFor={`${id}-short`}>Short rows</label>
          <select
            id={`${id}-short`}
            className={styles.select}
            value={value?.shortRows ?? 'reject'}
            onChange={({ target }) => set(withEntry(value, 'shortRows', target.value === 'fill' ? 'fill' : undefined))}
          >
            <option value="reject">Reject</option>
            <option value="fill">Fill with empty cells</option>
          </select>
        </div>
      )}
      <div className={styles.pair}>
        <label htmlFor={id}>Read as empty</label>
        <ListInput
          id={id}
          values={value?.nullMarkers ?? []}
          placeholder="Such as NA, one a line"
          onChange={(markers) => type(withEntry(value, 'nullMarkers', markers))}
        />
      </div>
    </Frame>
  );
}
