import { SluiceError } from '../errors/sluice-error';
import {
  type RowCells,
  commonest,
  extentOf,
  filledOf,
  findHeaderRow,
  headsValues,
  isFilled,
  isPeriod,
  isValue,
} from './header-rows';
import { emptyFile } from './limits';
import type { Layout, ReadOptions } from './table';

export interface Header {
  /** The numbers of its first and its last row; 0 for none. */
  first: number;
  row: number;
  /** As they are in the file, those of several rows joined. */
  cells: string[];
  titleRows: number;
  /** Above it. */
  emptyRows: number;
}

/** Cells of a sheet that show as one. Rows and columns count from 0, and `bottom` and `right` are within it. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Whether a row could group the names below it, which do not make a header by themselves. Only merged cells can tell. */
export function mayGroup(rows: readonly RowCells[], index: number): boolean {
  const [upper = [], lower = []] = [rows[index], rows[index + 1]];
  const names = filledOf(lower);
  const lacksName = upper.some((cell, column) => isFilled(cell) && !isFilled(lower[column] ?? ''));
  const hasGap = lower.some((cell, column) => isFilled(cell) && !isFilled(upper[column] ?? ''));
  const areNames = names.length > 1 && !names.some((name) => isValue(name) && !isPeriod(name));
  return extentOf(upper) > 0 && hasGap && areNames && (lacksName || new Set(names).size < names.length);
}

/** A row in which a merged cell's name stands over each of its columns. */
function spreadNames(rows: readonly RowCells[], index: number, merges: readonly Merge[]): string[] {
  const row = [...(rows[index] ?? [])];
  for (const { top, left, right } of merges) {
    for (let column = left; top === index && row[left] && column <= right; column++) row[column] = row[left];
  }
  return row;
}

function groupsBelow(rows: readonly RowCells[], index: number, merges: readonly Merge[]): boolean {
  const lower = spreadNames(rows, index + 1, merges);
  const isGroup = ({ top, bottom, left, right }: Merge): boolean =>
    top === index &&
    bottom === index &&
    right > left &&
    filledOf(lower.slice(left, right + 1)).length === right - left + 1;
  const groups = merges.filter(isGroup);
  const isTitle =
    groups.length === 1 && filledOf(rows[index]!).length === 1 && groups[0]!.left === lower.findIndex(isFilled);
  const isSure = groups.length > 1 || merges.some(({ top, bottom }) => top <= index && bottom > index);
  return (
    groups.length > 0 && !isTitle && mayGroup(rows, index) && (isSure || headsValues(lower, rows.slice(index + 2)))
  );
}

/** The first and the last row of the header that is found, which takes in the rows that group its names. */
function foundRows(
  rows: readonly RowCells[],
  { headerRow, headerRows }: ReadOptions,
  merges: readonly Merge[],
): [number, number] {
  let first = headerRow ?? findHeaderRow(rows);
  let last = first;
  if (first === 0) return [0, 0];
  if (headerRows !== undefined) {
    // A sparse upper row is easily taken for a title, but the rows of a header are all above the data.
    const isData = (row: number): boolean => rows[row - 1]?.some((cell) => isValue(cell) && !isPeriod(cell)) ?? true;
    while (
      headerRow === undefined &&
      first > last - headerRows + 1 &&
      extentOf(rows[first - 2] ?? []) > 0 &&
      (isData(first + headerRows - 1) || mayGroup(rows, first - 2))
    )
      first--;
    return [first, first + headerRows - 1];
  }
  while (headerRow === undefined && first > 1 && groupsBelow(rows, first - 2, merges)) first--;
  while (headerRow === undefined && groupsBelow(rows, last - 1, merges)) last++;
  return [first, last];
}

/** Each column's names from the top down. A merged cell names all its columns, once. */
function joinedNames(rows: readonly string[][], first: number, last: number, merges: readonly Merge[]): string[] {
  if (first === last) return [...rows[first - 1]!];
  const own = Array.from({ length: last - first + 1 }, (_, row) => spreadNames(rows, first - 1 + row, merges));
  const width = Math.max(...own.map(({ length }) => length));
  return Array.from({ length: width }, (_, column) => filledOf(own.map((row) => row[column] ?? '')).join(' '));
}

/** The header among a file's first rows: where `options` say, or else where it is found. */
export function headerOf(
  fileName: string,
  rows: readonly string[][],
  options: ReadOptions,
  merges: readonly Merge[] = [],
): Header {
  const filled = rows.filter((row) => extentOf(row) > 0);
  if (filled.length === 0) throw emptyFile(fileName);
  const [first, row] = foundRows(rows, options, merges);
  const unnamed = Array<string>(commonest(filled.map(({ length }) => length))).fill('');
  const cells = row === 0 ? unnamed : row <= rows.length ? joinedNames(rows, first, row, merges) : undefined;
  if (cells === undefined || (row > 0 && extentOf(cells) === 0)) {
    throw new SluiceError({
      cause: `The header is set to row ${row}, but ${fileName} has ${cells ? 'nothing in that' : 'no such'} row.`,
      remedy: 'Set the header row (headerRow) to the row that names the columns, or to 0 if none does.',
    });
  }
  const above = rows.slice(0, Math.max(0, first - 1));
  const titleRows = above.filter((other) => extentOf(other) > 0).length;
  return { first, row, cells, titleRows, emptyRows: above.length - titleRows };
}

export const placeOf = ({ first, row }: Header): Pick<Layout, 'headerRow' | 'headerRows'> => ({
  headerRow: first,
  ...(row > first && { headerRows: row - first + 1 }),
});

/** A run of columns; `to` is exclusive. */
export interface ColumnSpan {
  from: number;
  to: number;
}

/** The columns that the rows use. Only a sheet has a left margin: in other files an empty first column is a column. */
export function spanOf({ format }: Layout, rows: readonly RowCells[]): ColumnSpan {
  const to = Math.max(1, ...rows.map(extentOf));
  const firsts = rows.map((row) => row.findIndex(isFilled)).filter((column) => column >= 0);
  return { from: format === 'workbook' ? Math.min(to - 1, ...firsts) : 0, to };
}

/** Trimmed names that differ without regard to case. A name that the file has once is never changed. */
export function columnNames(header: RowCells, width: number): string[] {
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
