import type { Sql } from '../database/sql';
import { SluiceError } from '../errors/sluice-error';
import { likelyMeant, listed } from '../errors/wording';

export type ColumnKind = 'text' | 'number' | 'date';
export type DecimalMark = '.' | ',';

/** What a column's numbers may carry beside their digits. */
export interface NumberSigns {
  /** "%", which makes hundredths of a number, or one currency sign. */
  unit?: string;
  /** As in 75,25-. */
  trailingMinus?: boolean;
}

/** A column's way of writing numbers. A number without the signs is read too. */
export interface NumberStyle extends NumberSigns {
  mark: DecimalMark;
}

/** How Sluice writes the numbers that it works out. */
export const PLAIN_NUMBERS: NumberStyle = { mark: '.' };

export interface ColumnType {
  kind: ColumnKind;
  /** For a date, in Oracle's letters. */
  format?: string;
  /** What the data leaves open. A rule that needs the answer is refused until the source gives it. Stored profiles have this key. */
  doubt?: 'day-or-month' | 'decimal-mark';
}

/** How to read a column's dates. Unless the format was declared, spellings that have one meaning are read too. */
export interface DateReading {
  format: string;
  declared: boolean;
}

/** A column of text cells. Its type is worked out over all its rows, once, and only when something asks. */
export interface Column {
  readonly name: string;
  /** The column inside the database: VARCHAR, exactly as it came, and NULL where it has no character at all. */
  readonly cell: Sql;
  readonly nullMarkers: readonly string[];
  /** Whether its type was given, and not worked out. */
  readonly isDeclared?: boolean;
  type(): Promise<ColumnType>;
  /** For a column of any type. Where the mark is in doubt it takes `assumedMark`, and without one it refuses. */
  numberStyle(assumedMark?: DecimalMark): Promise<NumberStyle>;
  /** For a column of any type. Refuses where day-first or month-first is in doubt. */
  dateReading(): Promise<DateReading>;
}

/** Reads the cells of `other` as `column` reads its own. Where those said too little, the cells of `other` decide. */
export function readLike(column: Column, other: Column): Column {
  const reader = async (): Promise<Column> => {
    const { kind, doubt } = await column.type();
    return !column.isDeclared && (kind === 'text' || doubt) ? other : column;
  };
  return {
    ...column,
    cell: other.cell,
    type: async () => (await reader()).type(),
    numberStyle: async (assumedMark) => (await reader()).numberStyle(assumedMark),
    dateReading: async () => (await reader()).dateReading(),
  };
}

/** Equal for two names of one column. */
export const nameKey = (name: string): string => name.trim().toLowerCase();

export const sameName = (a: string, b: string): boolean => nameKey(a) === nameKey(b);

/** A test for any of these names, in a time that does not grow with their number. */
export function amongNames(names: readonly string[]): (name: string) => boolean {
  const keys = new Set(names.map(nameKey));
  return (name) => keys.has(nameKey(name));
}

/** The column of that name, without regard to case; refuses where there is none. */
export function findColumn<C extends { name: string }>(columns: readonly C[], name: string): C {
  const found = columns.find((column) => sameName(column.name, name));
  if (found) return found;
  const names = columns.map((column) => column.name);
  const meant = likelyMeant(name, names);
  const choice =
    names.length === 1
      ? `The only column is "${names[0]}". If that is a title or several names, set the source's header row (headerRow) or delimiter.`
      : `Choose one of ${listed(names, 'or', 12)}.`;
  throw new SluiceError({
    cause: `There is no column "${name}".`,
    remedy: meant === undefined ? choice : `Did you mean "${meant}"?`,
    missingColumn: { name, meant },
  });
}

export type Renames = [column: string, to: string][];

export const renamedBy = (column: string, renames: Renames): string =>
  renames.find(([name]) => sameName(name, column))?.[1] ?? column;
