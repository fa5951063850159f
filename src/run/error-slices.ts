import { type Sql, sql } from '../database/sql';
import { unionAll, type Violations } from '../nodes/rows';
import type { Job } from './job';
import { violationCount } from './stage';

/** A join and a sort each spill to disk, but slowly, and with wide rows they can still run DuckDB out of memory. */
const SLICE_CELLS = 4_000_000;
/** Slices end only between blocks of this many row numbers. */
const BLOCK_ROWS = 1024;

/** The errors from row `first` up to `end`, without it. One that has no row counts as row 0. */
interface Slice {
  isStatic: boolean;
  first: number;
  end: number;
  count: number;
}

function testOf({ isStatic, first, end }: Slice): Sql {
  const isWithin = first === 0 ? sql`coalesce(n, 0) < ${end}` : sql`n >= ${first} AND n < ${end}`;
  return sql`(type = 'S') = ${isStatic} AND ${isWithin}`;
}

/** Tests of `type` and `n` that cut a large error table into parts, in its order. A small one needs none. */
export async function slicesOf(violations: readonly Violations[], width: number, job: Job): Promise<Sql[]> {
  const most = SLICE_CELLS / width;
  if (job.isPortable || violationCount(violations) <= most) return [];
  const errors = violations.map(
    ({ type, query }) =>
      sql`SELECT ${type === 'S'} AS is_static, coalesce(n, 0) // ${BLOCK_ROWS} AS block FROM (${query})`,
  );
  const blocks = await job.db.rows<Slice>(sql`
    SELECT is_static AS "isStatic", block::DOUBLE * ${BLOCK_ROWS} AS first, first + ${BLOCK_ROWS} AS "end", count(*)::DOUBLE AS count
    FROM (${unionAll(errors)}) GROUP BY is_static, block ORDER BY is_static, block`);
  const slices: Slice[] = [];
  for (const block of blocks) {
    const last = slices.at(-1);
    if (last?.isStatic === block.isStatic && last.count + block.count <= most)
      Object.assign(last, { end: block.end, count: last.count + block.count });
    else slices.push({ ...block });
  }
  return slices.map(testOf);
}
