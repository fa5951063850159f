import { sql } from '../database/sql';
import { textOrNull } from '../expression/cells';
import { type Column, sameName } from '../expression/column';
import type { Rows } from '../nodes/rows';
import { placeOf } from '../run/inspection/focus';
import type { Job } from '../run/jobs/job';
import type { ColumnProfile, Tally } from './types';
import { byColumn } from './values';

const [MOST_CELLS, MOST_ROWS, FEWEST_ROWS] = [300_000, 10_000, 200];
const LONGEST = 250;

/** A column in the sampled rows. */
export interface SampledColumn {
  profile: ColumnProfile;
  column: Column;
  /** Whether those are all the rows. */
  isWhole: boolean;
  /** Its values, the commonest first. */
  tallies: Tally[];
  /** For each row, its value's place in `tallies`, or -1 where it is empty. */
  codes: Int32Array;
  /** For each row, its number or its date's seconds, or NaN. */
  places: Float64Array;
}

interface Found {
  i: number;
  value: string;
  place: number | null;
  rows: Iterable<number>;
}

/** Rows drawn by their keys, and so alike on every host. It bounds the cost of all that looks at cells one by one. */
export async function sampleOf(profiles: readonly ColumnProfile[], rows: Rows, job: Job): Promise<SampledColumn[]> {
  const pairs = profiles.flatMap((profile) => {
    const column = rows.columns.find(({ name }) => sameName(name, profile.name));
    return column && profile.filled > 0 ? { profile, column } : [];
  });
  if (pairs.length === 0) return [];
  const size = Math.min(rows.count, MOST_ROWS, Math.max(FEWEST_ROWS, Math.floor(MOST_CELLS / pairs.length)));
  const keys = await job.table(sql`SELECT k FROM (${rows.query}) ORDER BY hash(k), k LIMIT ${size}`);
  const v = sql`v`;
  const each = (of: (pair: (typeof pairs)[number]) => ReturnType<typeof placeOf>): ReturnType<typeof placeOf> =>
    byColumn(pairs.map(of), sql`NULL`);
  const found = await job.db.rows<Found>(sql`
    SELECT i::INTEGER AS i, left(v, ${LONGEST}) AS value, (${each(({ profile }) => placeOf(v, profile.reading))})::DOUBLE AS place, rows
    FROM (
      SELECT i, v, list(at_row) AS rows FROM (
        SELECT at_row, unnest(range(${pairs.length})) AS i, unnest([${sql.join(pairs.map(({ column }) => column.cell))}]) AS v
        FROM (SELECT *, (row_number() OVER (ORDER BY k) - 1)::INTEGER AS at_row FROM (${rows.query}) SEMI JOIN ${keys} USING (k)))
      GROUP BY i, v)
    WHERE ${each(({ column }) => textOrNull({ ...column, cell: v }))} IS NOT NULL ORDER BY i, len(rows) DESC, v`);
  const sample = pairs.map((pair): SampledColumn => {
    const [codes, places] = [new Int32Array(size).fill(-1), new Float64Array(size).fill(NaN)];
    return { ...pair, isWhole: size === rows.count, tallies: [], codes, places };
  });
  for (const { i, value, place, rows: holders } of found) {
    const [{ tallies, codes, places }, list] = [sample[i] as SampledColumn, [...holders]];
    for (const row of list) [codes[row], places[row]] = [tallies.length, place ?? NaN];
    tallies.push({ value, rows: list.length });
  }
  return sample;
}

/** The others among `columns` that stand nearest to one. A wide table's columns are only set against those. */
export function neighbours<T>(columns: readonly T[], of: T, reach: number): T[] {
  const start = Math.max(0, Math.min(columns.indexOf(of) - reach, columns.length - 2 * reach - 1));
  return columns.slice(start, start + 2 * reach + 1).filter((other) => other !== of);
}
