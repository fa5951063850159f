import type { TableRow } from '../../run/results';

export interface GridColumn {
  /** Its index in the table, which a view goes by. */
  index: number;
  label: string;
  pin?: 'start' | 'end';
  /** `row`: row numbers. `reason`: prose, which takes the room that is left. `aside`: less important. `note`: blank where it is empty. `day`: a time, of which the day shows. */
  look?: 'row' | 'reason' | 'aside' | 'note' | 'day';
  /** What its codes mean. */
  words?: Record<string, string>;
  /** Makes its cells links. */
  follow?: (row: TableRow, index: number) => void;
  /** Offers rules for it, beside its header. */
  addRule?: (header: Element) => void;
}

/** How a row's offending cells are marked, and a word that goes before its reason. */
export interface RowLook {
  tone: 'rejected' | 'warned' | 'unknown';
  word?: string;
  /** Its data cells are missing, and not empty. */
  hasNoData?: boolean;
  /** It came back from the error table, so its number is past the file's end. */
  isRecycled?: boolean;
}

const NUMBER = /^\s*[-+]?(0|[1-9][\d.,]*|0?[.,]\d+)\s*$/;
const SIGNS = /\s?[%\p{Sc}]\s?|(?<=\d)-$/gu;
const COMPACT_DATE = /^(19|20)\d\d[01]\d[0-3]\d$/;
const DRAWN_SPACE = /[^\S ]|^ | $| (?= )/g;
const [MEASURED_CELLS, LEAST_MEASURED_ROWS] = [8000, 8];
const PADDING = 22;
const ICON = 22;
const WIDEST = { data: 280, pinned: 150 };
/** Of the grid's width. */
const REASON_SHARE = 0.37;

const valuesIn = ({ index }: GridColumn, sample: TableRow[]): string[] =>
  sample.map(({ cells }) => cells[index] ?? '').filter(Boolean);

/** What the grid shows for a cell. */
export const textIn = ({ look, words }: GridColumn, text: string): string =>
  look === 'day' ? text.slice(0, 10) : (words?.[text] ?? text);

export function isNumeric(column: GridColumn, sample: TableRow[]): boolean {
  const values = valuesIn(column, sample);
  const numbers = values.filter((value) => NUMBER.test(value.replace(SIGNS, '')) && !COMPACT_DATE.test(value));
  return column.look === 'row' || numbers.length > values.length / 2;
}

/** It adds up letters, and measures each only once, since a table may have thousands of columns. */
export function newRuler(): (text: string) => number {
  const canvas = document.createElement('canvas').getContext('2d');
  if (!canvas) return () => 0;
  canvas.font = '500 12px "Inter Variable", sans-serif';
  const widths = new Map<string, number>();
  const widthOf = (letter: string): number => {
    // The grid's digits are all as wide as the widest, which a canvas cannot be told.
    const { width } = canvas.measureText(letter.replace(/[\d-]/, '0'));
    widths.set(letter, width);
    return width;
  };
  return (text) => {
    let sum = 0;
    for (const letter of text.slice(0, 120).replaceAll(DRAWN_SPACE, '0')) sum += widths.get(letter) ?? widthOf(letter);
    return Math.ceil(sum * 1.03);
  };
}

/** The widths that fit columns to a sample of their rows. `total` is how many rows the table has. */
export function fittedWidths(columns: GridColumn[], sample: TableRow[], total: number): number[] {
  const textWidth = newRuler();
  const marked = new Set(sample.flatMap(({ marks }) => marks));
  const measured = sample.slice(0, Math.max(LEAST_MEASURED_ROWS, MEASURED_CELLS / columns.length));
  return columns.map((column) => {
    const shown = valuesIn(column, measured).map((value) => textIn(column, value));
    const longest = shown.sort((a, b) => b.length - a.length).slice(0, 5);
    const widest = Math.max(...[...longest, column.look === 'row' ? `${total}00` : 'empty'].map(textWidth));
    return Math.max(textWidth(column.label) + 14, widest + (marked.has(column.index) ? ICON : 0)) + PADDING;
  });
}

/** The most that a column gets, until the user widens it. */
export const widestOf = ({ look, pin }: GridColumn, gridWidth: number): number =>
  look === 'reason' ? Math.round(gridWidth * REASON_SHARE) : WIDEST[pin ? 'pinned' : 'data'];
