// Which of a file's first rows names its columns.

export type RowCells = readonly string[];

export const isFilled = (cell: string): boolean => /[^\s\0\x85]/.test(cell);
/** The number of cells up to the last that holds something. */
export const extentOf = (cells: RowCells): number => cells.findLastIndex(isFilled) + 1;
export const filledOf = (cells: RowCells): string[] => cells.filter(isFilled).map((cell) => cell.trim());

/** A number, an amount, a date or an address: what a column holds, and is seldom called. */
export const isValue = (cell: string): boolean =>
  /^[-+(\p{Sc} ]*\d[-\d\s.,:/'%)TZ+\p{Sc}]*$|^[^\s@]+@\w/u.test(cell.trim());
export const isPeriod = (cell: string): boolean => /^(19|20)\d\d([-/]\d\d){0,2}$/.test(cell);

/** The commonest of the numbers; of two as common, the larger. */
export function commonest(numbers: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a)[0]?.[0] ?? 0;
}

/** Whether a column has a word in `row`, and numbers or the like below it. */
export function headsValues(row: RowCells, below: readonly RowCells[]): boolean {
  return row.some((name, column) => {
    const cells = filledOf(below.map((other) => other[column] ?? ''));
    return isFilled(name) && !isValue(name) && cells.filter(isValue).length * 2 > cells.length;
  });
}

/** Several words in one cell, or a phrase that was cut at its commas. */
const isProse = ([first = '', ...rest]: RowCells): boolean =>
  /\S \S/.test(first) && rest.every((cell) => cell === '' || cell.startsWith(' '));

/** A heading with a fact beside it, as in "Printed:" and a date. */
const isCaption = (row: RowCells): boolean =>
  filledOf(row).some((cell) => cell.endsWith(':') || /^\d+[-/.]\d+[-/.]\d+/.test(cell));

/** Whether `rows[index]` is a header under title rows. In doubt it is not, since a wrong yes would lose rows. */
function isUnderTitles(rows: readonly RowCells[], index: number): boolean {
  const row = rows[index]!;
  const names = filledOf(row);
  const above = rows.slice(0, index).filter((other) => extentOf(other) > 0);
  const below = rows.slice(index + 1, index + 50).filter((other) => extentOf(other) > 0);
  const widest = Math.max(...above.map((other) => filledOf(other).length));
  const hasGap = extentOf(rows[index - 1]!) === 0;
  const margin = Math.min(...[row, ...below].map((other) => other.findIndex(isFilled)));
  const width = commonest(below.map(extentOf)) - margin;
  // Over one or two columns a title is as wide as the table, so only its words and the gap set it apart.
  const isOverValues = !names.some(isValue) && headsValues(row, below) && width === names.length;
  if (hasGap && isOverValues && above.every(isProse) && !row[1]?.startsWith(' ')) return true;
  const isOverCaptions =
    above.some(isCaption) && above.every((other) => isCaption(other) || filledOf(other).length === 1);
  if (isOverCaptions && !names.some(isValue) && names.length >= width) {
    const isNarrower = names.length > widest;
    if (hasGap ? isNarrower || isOverValues : isNarrower && headsValues(row, below)) return true;
  }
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

export const mayBeComment = (row: RowCells): boolean => row[0]?.startsWith('#') ?? false;

/** The first rows that start with `#` are emptied. The last of them stays if it names the columns, as `#,name` does. */
function withoutComments(rows: readonly RowCells[]): readonly RowCells[] {
  const next = rows.findIndex((row) => extentOf(row) > 0 && !mayBeComment(row));
  const last = rows.slice(0, Math.max(0, next)).findLastIndex(mayBeComment);
  if (last < 0) return rows;
  const [row, ...below] = rows.slice(last).filter((other) => extentOf(other) > 0) as [
    RowCells,
    RowCells,
    ...RowCells[],
  ];
  const [after, ...body] = below;
  const isOverNames = !after.some((cell) => isValue(cell) && !isPeriod(cell)) && headsValues(after, body);
  const isSentence = isProse(row) && (row.length === 1 || !after[1]?.startsWith(' ')) && !after.some(isValue);
  const isWide =
    extentOf(row) >= commonest(below.map(extentOf)) && extentOf(row) <= commonest(below.map(({ length }) => length));
  const isHeader = isWide && !isOverNames && !isSentence;
  // Rows such as "#1,Ann" under such a header are data.
  const first = rows.findIndex((other) => mayBeComment(other) && extentOf(other) === extentOf(row) && !isProse(other));
  const end = isHeader ? (first >= 0 ? first : last) : next;
  return rows.map((other, index) => (index < end ? [] : other));
}

/** The header's row number, or 0 if no row holds anything. */
export function findHeaderRow(all: readonly RowCells[]): number {
  const rows = withoutComments(all);
  const filled = rows.flatMap((row, index) => (extentOf(row) > 0 ? [index] : []));
  const [first = -1, ...later] = filled.slice(0, MAX_TITLE_ROWS + 1);
  // Only the first row that is about as wide as the table can be its header: a later one would make a title of data.
  const usual = commonest(filled.map((index) => extentOf(rows[index]!)));
  const isWide = (index: number): boolean =>
    filledOf(rows[index]!).length >= Math.max(3, usual * 0.6) && !isCaption(rows[index]!);
  for (const index of first < 0 || isWide(first) ? [] : later) {
    if (isUnderTitles(rows, index)) return index + 1;
    if (isWide(index)) break;
  }
  return first + 1;
}
