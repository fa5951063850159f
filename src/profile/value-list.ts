import { sql } from '../database/sql';
import type { Tally, ValueList } from './types';
import type { DistinctValues } from './values';

/** A hash gives each value one of this many lots. A sample is the values of the first lots, so two samples match. */
export const LOTS = 1_000_000;
/** In bytes. */
const [ROOM_PER_TABLE, ROOM_PER_COLUMN, LINE_OVERHEAD] = [3_000_000, 400_000, 10];

export const roomForValues = (columns: number): number => Math.min(ROOM_PER_COLUMN, ROOM_PER_TABLE / columns);

/** The list of each column that `isWanted`, in about `room` bytes. One text is far quicker to fetch and store than rows. */
export async function valueListsOf(
  values: DistinctValues,
  isWanted: (i: number) => boolean,
  room: number,
): Promise<(ValueList | undefined)[]> {
  const wanted = [...values.columns.keys()].filter(isWanted);
  if (wanted.length === 0) return [];
  const escaped = sql`replace(replace(v, '%', '%25'), chr(10), '%0A')`;
  const found = await values.ask<ValueList>(sql`
    SELECT i, lots, hash('sluice')::VARCHAR AS hashing, string_agg(concat_ws(' ', lot, n, ${escaped}), chr(10)) AS lines
    FROM (SELECT i, v, n, (hash(v) % ${LOTS})::INTEGER AS lot FROM ${values.table})
    JOIN (SELECT i, least(${LOTS}, ceil(${Math.round(room)} / sum(strlen(v) + ${LINE_OVERHEAD}) * ${LOTS}))::INTEGER AS lots
      FROM ${values.table} WHERE i IN (${sql.join(wanted)}) GROUP BY i) USING (i)
    WHERE lot < lots GROUP BY i, lots`);
  return found.map(([list]) => list);
}

export function listedValues({ lines }: ValueList): (Tally & { lot: number })[] {
  return lines.split('\n').map((line) => {
    const [lot = '', rows = ''] = line.split(' ', 2);
    const value = line.slice(lot.length + rows.length + 2).replaceAll(/%25|%0A/g, decodeURIComponent);
    return { value, rows: Number(rows), lot: Number(lot) };
  });
}
