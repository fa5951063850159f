// What today's exceptions make of the errors that earlier deliveries left. Their rows are known only as they were delivered.
import { type Sql, sql } from '../../database/sql';
import { exceptionsOf } from '../../flow/exceptions';
import { coveredBy, coverOf, isInForce } from '../../nodes/exceptions';
import { unusedAmong } from '../../nodes/holding';
import type { FlowNode } from '../../nodes/kind';
import { unionAll } from '../../nodes/rows';
import { idOf } from '../../nodes/stewardship';
import type { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import type { Stage } from '../evaluation/stage';
import type { Job } from '../jobs/job';
import type { Backlog } from './recycling';

/** The records that stay open although this run did not look at them. */
export const passedOver = ({ open }: Backlog, { recycling }: Stage): Sql =>
  recycling ? sql`FROM ${open} ANTI JOIN ${recycling.origins} USING (row_id)` : sql`FROM ${open}`;

/** `k, entry`: each of a rule's errors in those records, with the place of each exception that covers it. */
export async function coveredEarlier(rule: FlowNode, backlog: Backlog, stage: Stage, job: Job): Promise<Sql> {
  const exceptions = exceptionsOf(rule);
  const own = sql`FROM (${backlog.errors}) SEMI JOIN (${passedOver(backlog, stage)}) USING (row_id) WHERE rule_id = ${idOf(rule)}`;
  const covers = exceptions.map((one) => (isInForce(one, job.now) ? coverOf(one) : null));
  const asBefore = sql`SELECT k, list_position([${sql.join(covers)}]::VARCHAR[], cover) - 1 AS entry FROM (${own}) WHERE cover IS NOT NULL AND entry >= 0`;
  const query = sql`SELECT * EXCLUDE (cover) FROM (${own})`;
  const byCells = await coveredBy(
    exceptions,
    { query, columns: await job.columns(query, backlog.columns.names) },
    [],
    job,
  );
  return byCells ? unionAll([asBefore, sql`SELECT k, entry FROM (${byCells})`]) : asBefore;
}

/** An exception that covers no row of today is still in use while it covers an error of an earlier delivery. */
export async function noteEarlierUses(target: Target, stage: Stage, evaluation: Evaluation): Promise<void> {
  const { graph, tally, entries, job } = evaluation;
  const { counts } = tally;
  for (const rule of graph.path(target).filter((node) => exceptionsOf(node).length > 0)) {
    const unused = counts[rule.name]?.unused ?? [];
    const backlog = unused.length > 0 && (await entries.backlog(target));
    if (!backlog) continue;
    const idle = new Set(
      await unusedAmong(exceptionsOf(rule).length, await coveredEarlier(rule, backlog, stage, job), job),
    );
    tally.note(rule, { unused: unused.filter((place) => idle.has(place)) });
  }
}
