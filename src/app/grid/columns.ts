import type { TableRow } from '../../run/results';

export interface GridColumn {
  /** Its index in the table, which a view goes by. */
  index: number;
  label: string;
  pin?: 'start' | 'end';
  /** `row`: row numbers. `reason`: prose, which takes the room that is left. `aside`: less important. */
  look?: 'row' | 'reason' | 'aside';
  /** What its codes mean. */
  words?: Record<string, string>;
  /** Makes its cells links. */
  follow?: (row: TableRow) => void;
  /** Offers rules for it, beside its header. */
  addRule?: (header: Element) => void;
}

/** How a row's offending cells are marked, and a word that goes before its reason. */
export interface RowLook {
  tone: 'rejected' | 'warned' | 'unknown';
  word?: string;
  /** Its data cells are missing, and not empty. */
  hasNoData?: boolean;
}

export interface SizedColumn extends GridColumn {
  width: number;
  isNumeric: boolean;
}

const NUMBER = /^\s*[-+]?(0|[1-9][\d.,]*|0?[.,]\d+)\s*$/;
const COMPACT_DATE = /^(19|20)\d\d[01]\d[0-3]\d$/;
const PADDING = 22;
const ICON = 22;
const WIDEST = { data: 280, pinned: 150 };
/** Of the grid's width. */
const REASON_SHARE = 0.37;

function isNumeric(values: string[]): boolean {
  return values.filter((value) => NUMBER.test(value) && !COMPACT_DATE.test(value)).length > values.length / 2;
}

let ruler: CanvasRenderingContext2D | null | undefined;

function textWidth(text: string): number {
  ruler ??= document.createElement('canvas').getContext('2d');
  if (!ruler) return 0;
  ruler.font = '500 12px "Inter Variable", sans-serif';
  // The grid's digits are all as wide as the widest, which a canvas cannot be told. So are drawn spaces.
  return Math.ceil(ruler.measureText(text.slice(0, 120).replaceAll(/[\d-]|[^\S ]|^ | $| (?= )/g, '0')).width * 1.03);
}

/** Fits a column to a sample of its rows. `total` is how many the table has. */
export function sized(column: GridColumn, sample: TableRow[], total: number, gridWidth: number): SizedColumn {
  const values = sample.map(({ cells }) => cells[column.index] ?? '').filter(Boolean);
  const shown = [
    ...values.map((value) => column.words?.[value] ?? value),
    column.look === 'row' ? `${total}0` : 'empty',
  ];
  const longest = shown.toSorted((a, b) => b.length - a.length).slice(0, 5);
  const isMarked = sample.some(({ marks }) => marks.includes(column.index));
  const needed = Math.max(
    textWidth(column.label) + 14,
    ...longest.map((text) => textWidth(text) + (isMarked ? ICON : 0)),
  );
  const widest =
    column.look === 'reason' ? Math.round(gridWidth * REASON_SHARE) : WIDEST[column.pin ? 'pinned' : 'data'];
  return {
    ...column,
    width: Math.min(widest, needed + PADDING),
    isNumeric: column.look === 'row' || isNumeric(values),
  };
}
