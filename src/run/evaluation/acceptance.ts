import { sql } from '../../database/sql';
import { coveredBy, type Exception } from '../../nodes/exceptions';
import { unusedAmong } from '../../nodes/holding';
import type { CheckContext } from '../../nodes/kind';
import { unionAll, type Violations } from '../../nodes/rows';

export interface Acceptance {
  violations: Violations[];
  /** The errors that exceptions cover. Their queries also have `cover`, which says which exception. */
  accepted: Violations[];
  /** The places of the exceptions that cover none. */
  unused?: number[];
}

/** Takes the errors that a rule's exceptions cover out of its violations. */
export async function withoutAccepted(
  all: readonly Violations[],
  exceptions: readonly Exception[] = [],
  { job, keys = [] }: CheckContext,
): Promise<Acceptance> {
  const [violations, accepted, used] = [[...all], [] as Violations[], [sql`SELECT 0 AS entry LIMIT 0`]];
  if (exceptions.length === 0) return { violations, accepted };
  for (const [place, found] of all.entries()) {
    const { rows, query } = found;
    if (!rows || found.count === 0) continue;
    const failing = { ...rows, query: sql`SELECT * FROM (${rows.query}) SEMI JOIN (${query}) USING (k)` };
    const covered = await coveredBy(exceptions, failing, keys, job);
    if (!covered) continue;
    const table = await job.table(covered);
    const covers = sql`SELECT k, min(cover) AS cover FROM ${table} GROUP BY k`;
    const [kept, taken] = [
      sql`SELECT * FROM (${query}) ANTI JOIN ${table} USING (k)`,
      sql`SELECT * FROM (${query}) JOIN (${covers}) USING (k)`,
    ];
    violations[place] = { ...found, query: kept, count: await job.count(kept) };
    accepted.push({ ...found, query: taken, count: await job.count(taken) });
    used.push(sql`SELECT entry FROM ${table}`);
  }
  return { violations, accepted, unused: await unusedAmong(exceptions.length, unionAll(used), job) };
}
