import { SluiceError } from '../errors/sluice-error';
import { emptyFile } from './limits';
import type { Layout } from './table';

type Cells = readonly string[];

export const isFilled = (cell: string): boolean => /[^\s\0\x85]/.test(cell);
/** The number of cells up to the last that holds something. */
export const extentOf = (cells: Cells): number => cells.findLastIndex(isFilled) + 1;
const filledOf = (cells: Cells): string[] => cells.filter(isFilled).map((cell) => cell.trim());

/** A number, an amount, a date or an address: what a column holds, and is seldom called. */
const isValue = (cell: string): boolean => /^[-+(\p{Sc} ]*\d[-\d\s.,:/'%)TZ+\p{Sc}]*$|^[^\s@]+@\w/u.test(cell.trim());
const isPeriod = (cell: string): boolean => /^(19|20)\d\d([-/]\d\d){0,2}$/.test(cell);

/** The commonest of the numbers; of two as common, the larger. */
export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a)[0]?.[0] ?? 0;
}

/** Whether a column has a word in `row`, and numbers or the like below it. */
function headsValues(row: Cells, below: readonly Cells[]): boolean {
  return row.some((name, column) => {
    const cells = filledOf(below.map((other) => other[column] ?? ''));
    return isFilled(name) && !isValue(name) && cells.filter(isValue).length * 2 > cells.length;
  });
}

/** Several words in one cell, or a phrase that was cut at its commas. */
const isProse = ([first = '', ...rest]: Cells): boolean =>
  /\S \S/.test(first) && rest.every((cell) => cell === '' || cell.startsWith(' '));

/** Whether `rows[index]` is a header under title rows. In doubt it is not, since a wrong yes would lose rows. */
function isUnderTitles(rows: readonly Cells[], index: number): boolean {
  const row = rows[index]!;
  const names = filledOf(row);
  const above = rows.slice(0, index).filter((other) => extentOf(other) > 0);
  const below = rows.slice(index + 1, index + 50).filter((other) => extentOf(other) > 0);
  const widest = Math.max(...above.map((other) => filledOf(other).length));
  const hasGap = extentOf(rows[index - 1]!) === 0;
  // Over one or two columns a title is as wide as the table, so only its words and the gap set it apart.
  const isOverValues =
    !names.some(isValue) && headsValues(row, below) && commonest(below.map(extentOf)) === names.length;
  if (hasGap && isOverValues && above.every(isProse) && !row[1]?.startsWith(' ')) return true;
  if (names.length <= widest || isValue(names[0]!) || names.length * 2 <= commonest(below.map(extentOf))) return false;
  if (below.length > 0 && commonest(below.map((other) => other.length)) <= widest) return false;
  if (names.some((name) => isValue(name) && !isPeriod(name))) return false;

  const isSparse = widest * 2 <= names.length;
  if (names.some(isPeriod)) return widest === 1 && (hasGap || names.length > 2);
  const isPadded = above.some((other) => other.length >= row.length);
  if (headsValues(row, below)) return isSparse || (widest === 2 && (hasGap || !isPadded || above.flat().some(isValue)));
  // Nothing but words: a name that recurs in its column is a value, and so is "Smith, John" cut at its comma.
  if (row.some((name, column) => isFilled(name) && below.some((other) => other[column] === name))) return false;
  if (hasGap) return isSparse || (widest === 2 && above.length > 1);
  const [title = ''] = above[0]!;
  const isTitle = !/^\p{Ll}/u.test(title) && (/\S \S/.test(title) || (names.length > 2 && !isPadded));
  return widest === 1 && isFilled(title) && !row[1]?.startsWith(' ') && isTitle;
}

const MAX_TITLE_ROWS = 30;

/** The header's row number, or 0 if no row holds anything. */
export function findHeaderRow(rows: readonly Cells[]): number {
  const filled = rows.flatMap((row, index) => (extentOf(row) > 0 ? [index] : []));
  const [first = -1, ...later] = filled.slice(0, MAX_TITLE_ROWS + 1);
  // Only the first row that is about as wide as the table can be its header: a later one would make a title of data.
  const usual = commonest(filled.map((index) => extentOf(rows[index]!)));
  const isWide = (index: number): boolean => filledOf(rows[index]!).length >= Math.max(3, usual * 0.6);
  for (const index of first < 0 || isWide(first) ? [] : later) {
    if (isUnderTitles(rows, index)) return index + 1;
    if (isWide(index)) break;
  }
  return first + 1;
}

export interface Header {
  /** Its row number; 0 for none. */
  row: number;
  /** As they are in the file. */
  cells: string[];
  titleRows: number;
  /** Above it. */
  emptyRows: number;
}

/** The header among a file's first rows: the one that `headerRow` names, or else the one that is found. */
export function headerOf(fileName: string, rows: readonly string[][], headerRow: number | undefined): Header {
  const filled = rows.filter((row) => extentOf(row) > 0);
  if (filled.length === 0) throw emptyFile(fileName);
  const row = headerRow ?? findHeaderRow(rows);
  const cells = row === 0 ? Array<string>(commonest(filled.map(({ length }) => length))).fill('') : rows[row - 1];
  if (cells === undefined || (row > 0 && extentOf(cells) === 0)) {
    throw new SluiceError({
      cause: `The header is set to row ${row}, but ${fileName} has ${cells ? 'nothing in that' : 'no such'} row.`,
      remedy: 'Set the header row (headerRow) to the row that names the columns, or to 0 if none does.',
    });
  }
  const above = rows.slice(0, Math.max(0, row - 1));
  const titleRows = above.filter((other) => extentOf(other) > 0).length;
  return { row, cells, titleRows, emptyRows: above.length - titleRows };
}

/** A run of columns; `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

/** The columns that the rows use. Only a sheet has a left margin: in other files an empty first column is a column. */
export function spanOf({ format }: Layout, rows: readonly Cells[]): Span {
  const to = Math.max(1, ...rows.map(extentOf));
  const firsts = rows.map((row) => row.findIndex(isFilled)).filter((column) => column >= 0);
  return { from: format === 'xlsx' ? Math.min(to - 1, ...firsts) : 0, to };
}

/** Trimmed names that differ without regard to case. A name that the file has once is never changed. */
export function columnNames(header: Cells, width: number): string[] {
  const given = Array.from({ length: width }, (_, column) => (header[column] ?? '').trim());
  const taken = new Set(given.map((name) => name.toLowerCase()));
  const copies = new Map<string, number>();
  return given.map((name, column) => {
    let copy = (copies.get(name.toLowerCase()) ?? 0) + 1;
    const stem = name || `column_${column + 1}`;
    const numbered = (): string => (copy === 1 ? stem : `${stem}_${copy}`);
    if (copy > 1 || name === '') while (taken.has(numbered().toLowerCase())) copy++;
    if (name !== '') copies.set(name.toLowerCase(), copy);
    taken.add(numbered().toLowerCase());
    return numbered();
  });
}
