// A row's `n` says where it came from: its file's place among the wire's origins, times SPAN, plus its number in that file.
// On a wire that has one file, `n` is thus just the row number.
import { type Sql, sql } from '../database/sql';

export interface Origin {
  /** The node at which its rows start. */
  source: string;
  /** As the flow names it. */
  file: string;
  /** Its source reads several files, or may. */
  isOfSet?: boolean;
}

export const SPAN = 2 ** 31;
/** Where a wire has several files, recycled rows count from here, as if they were one more. */
export const RECYCLED = 2 ** 52;
export const RECYCLED_FILE = 'recycled';

export const areSeveral = (origins: readonly Origin[] = []): boolean =>
  origins.length > 1 || origins.some(({ isOfSet }) => isOfSet);

export const originKey = ({ source, file }: Origin): string => JSON.stringify([source, file]);

/** Two sheets of one workbook are told apart by their sources. */
export function fileLabels(origins: readonly Origin[]): string[] {
  const sources = new Map(origins.map(({ file, source }) => [file, source]));
  const shared = new Set(origins.flatMap(({ file, source }) => (sources.get(file) === source ? [] : file)));
  return origins.map(({ source, file }) => (shared.has(file) ? `${file} (${source})` : file));
}

export const rowNumber = (n: Sql = sql`n`): Sql => sql`(${n} % ${SPAN})`;

/** The place of a row's file among the origins. */
export const filePlace = (n: Sql = sql`n`): Sql => sql`CAST((${n} - ${rowNumber(n)}) / ${SPAN} AS INTEGER)`;

export const fileOf = (origins: readonly Origin[], n: Sql = sql`n`): Sql =>
  sql`CASE WHEN ${n} >= ${RECYCLED} THEN ${RECYCLED_FILE} ELSE [${sql.join(fileLabels(origins))}][${filePlace(n)} + 1] END`;

/** "row 7", or "row 7 of march.csv". */
export function rowInWords(origins: readonly Origin[] | undefined, n: Sql, word = 'row '): Sql {
  const row = sql`${word} || ${rowNumber(n)}`;
  return origins && areSeveral(origins) ? sql`${row} || ' of ' || ${fileOf(origins, n)}` : row;
}

/** The same without SQL, and without the word: "7", or "7 of march.csv". */
export function numberInWords(origins: readonly Origin[] | undefined, n: number): string {
  if (!origins || !areSeveral(origins)) return String(n);
  return `${n % SPAN} of ${fileLabels(origins)[Math.floor(n / SPAN)] ?? RECYCLED_FILE}`;
}

/** The columns that say where a row is from. `name` is that of its number. */
export const originColumns = (
  origins: readonly Origin[] | undefined,
  name = 'Row',
  fileName = 'File',
): { name: string; cell: Sql }[] => [
  { name, cell: sql`${rowNumber()}::VARCHAR` },
  ...(origins && areSeveral(origins) ? [{ name: fileName, cell: fileOf(origins) }] : []),
];

const knownPlaces = new WeakMap<readonly Origin[], Map<string, number>>();

/** It is kept, since each of a thousand files asks about the same list. */
function placesIn(origins: readonly Origin[]): Map<string, number> {
  const places = knownPlaces.get(origins) ?? new Map(origins.map((origin, place) => [originKey(origin), place]));
  knownPlaces.set(origins, places);
  return places;
}

/** `n` of a wire with the origins `from`, as one with the origins `to` has it. It is NULL for a file that is not among those. */
export function translated(from: readonly Origin[], to: readonly Origin[], n: Sql = sql`n`): Sql {
  const places = placesIn(to);
  const shifts = from.map((origin, place) => (places.get(originKey(origin)) ?? NaN) - place);
  if (shifts.every((shift) => shift === 0)) return n;
  const ends = shifts.flatMap((shift, place) =>
    Object.is(shift, shifts[place + 1])
      ? []
      : sql`WHEN ${n} < ${(place + 1) * SPAN} THEN ${Number.isNaN(shift) ? null : sql`${n} + ${shift * SPAN}`}`,
  );
  return sql`CASE ${sql.join(ends, ' ')} ELSE ${n} END`;
}
