import { type Sql, sql } from '../../database/sql';
import { RECYCLED } from '../../nodes/origins';
import { unionAll, violationCount, type Violations } from '../../nodes/rows';
import type { Job } from '../jobs/job';

/** Slices end only between blocks of this many row numbers. */
const BLOCK_ROWS = 1024;

/** Where an error goes in E$: a table check before all rows, and an error that has cells but no row after them. */
export const PLACE = sql`coalesce(n, CASE WHEN k IS NULL THEN 0 ELSE ${RECYCLED * 1.5} + k END)`;

/** The errors from the place `first` up to `end`, without it. */
interface Slice {
  isStatic: boolean;
  first: number;
  end: number;
  count: number;
}

function testOf({ isStatic, first, end }: Slice): Sql {
  return sql`(type = 'S') = ${isStatic} AND ${PLACE} >= ${first} AND ${PLACE} < ${end}`;
}

/** Tests of `type` and `n` that cut a large error table into parts, in its order. A small one needs none. */
export async function slicesOf(violations: readonly Violations[], width: number, job: Job): Promise<Sql[]> {
  const most = job.sliceCells / width;
  if (violationCount(violations) <= most) return [];
  const errors = violations.map(
    ({ type, query }) => sql`SELECT ${type === 'S'} AS is_static, ${PLACE} // ${BLOCK_ROWS} AS block FROM (${query})`,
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
