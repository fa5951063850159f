// Which of a target's errors are new, still open, fixed, accepted or closed.
import { type Sql, sql } from '../../database/sql';
import { exceptionsOf } from '../../flow/exceptions';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, isEnabled } from '../../nodes/registry';
import { unionAll } from '../../nodes/rows';
import { idOf } from '../../nodes/stewardship';
import type { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import type { Stage } from '../evaluation/stage';
import { rejectsTogether } from '../evaluation/steps';
import { coveredEarlier, passedOver } from './covered';
import { fieldsOf, IS_REJECTION, noRowsOf } from './format';
import { chosenBy } from './identity';
import type { Backlog } from './recycling';

/** One run's errors for one target, beside what its ledger has. */
export interface LedgerComparison {
  target: Target;
  stage: Stage;
  /** Tables from `identified`. The second has a `cover` for each line. */
  found: Sql;
  accepted?: Sql;
  /** The ledger's errors, if there is one. */
  earlier?: Sql;
  backlog?: Backlog;
  session: number;
  isLoaded: boolean;
  isRerun: boolean;
}

const isAmongTexts = (text: Sql, texts: readonly string[]): Sql =>
  sql`coalesce(${text} IN (SELECT unnest([${sql.join(texts)}]::VARCHAR[])), false)`;

/** Of an error: whether its rule was removed or switched off. */
function isDropped(target: Target, { graph }: Evaluation): Sql {
  const nodes = graph.path(target).filter(isEnabled);
  const checking = nodes.filter(
    (node) => !hasRole(node, 'constraint') || (node.flow !== false && target.flowControl !== false),
  );
  const statics = target.staticControl ? nodes.filter((node) => node.static !== false) : [];
  return sql`NOT CASE WHEN type = 'S' THEN ${isAmongTexts(sql`rule_id`, statics.map(idOf))} ELSE ${isAmongTexts(sql`rule_id`, checking.map(idOf))} END`;
}

function isClosedByHand({ remarks = [] }: Target): Sql {
  const closed = remarks.flatMap(({ error, closedAfter }) => (closedAfter ? sql`(${error}, ${closedAfter})` : []));
  if (closed.length === 0) return sql`false`;
  return sql`EXISTS (FROM (VALUES ${sql.join(closed)}) AS closed (id, run) WHERE id = error_id AND run >= listed_run)`;
}

/** Of an error: how far along the path its rule sees rows. Those that reject together have one place. */
function placeOnPath(target: Target, { graph }: Evaluation): Sql {
  const places = new Map<FlowNode, number>();
  for (const node of graph.path(target)) {
    const pair = [graph.input(node) ?? target, node];
    const isBeside = pair.every((one) => hasRole(one, 'constraint')) || pair.every(rejectsTogether);
    places.set(node, (isBeside ? places.get(pair[0] as FlowNode) : undefined) ?? places.size);
  }
  return chosenBy(
    sql`rule_id`,
    [...places].map(([node, place]) => [idOf(node), place] as const),
  );
}

/** Of an error of an earlier delivery: whether an exception covers it today. */
async function isCovered(backlog: Backlog, stage: Stage, target: Target, { graph, job }: Evaluation): Promise<Sql> {
  const tests = [sql`false`];
  for (const rule of graph.path(target).filter((node) => exceptionsOf(node).length > 0))
    tests.push(sql`k IN (SELECT k FROM (${await coveredEarlier(rule, backlog, stage, job)}))`);
  return sql`(${sql.join(tests, ' OR ')})`;
}

/** The errors of the rows that this run passed over. A record that cannot be read is known again by its message. */
async function carriedErrors(
  { backlog, stage, target, found }: LedgerComparison,
  isClosed: Sql,
  evaluation: Evaluation,
): Promise<Sql[]> {
  if (!backlog) return [];
  const isListedAgain = sql`constraint_type = 'RD' AND message IN (SELECT message FROM ${found} WHERE constraint_type = 'RD')`;
  return [
    sql`
      SELECT * EXCLUDE (status, was_open, first_run, first_seen), 'carried' AS origin,
        CASE WHEN ${isClosed} THEN 'closed' WHEN ${await isCovered(backlog, stage, target, evaluation)} THEN 'accepted' END AS verdict
      FROM (SELECT k, ${fieldsOf('errors')} FROM (${backlog.errors})) SEMI JOIN (${passedOver(backlog, stage)}) USING (row_id)
      WHERE constraint_type <> 'TC' AND type <> 'S' AND NOT (${isListedAgain})`,
  ];
}

/** The open errors that this run has neither found nor carried. One is fixed only if its rule could have found it again. */
function endedErrors(
  comparison: LedgerComparison,
  open: Sql,
  present: Sql,
  isClosed: Sql,
  evaluation: Evaluation,
): Sql {
  const { target, stage, backlog, isLoaded } = comparison;
  const place = placeOnPath(target, evaluation);
  const stopped = sql`SELECT record_id, min(${place}) AS stopped_at FROM (${present}) WHERE ${IS_REJECTION} AND verdict IS NULL GROUP BY record_id`;
  const isDiscarded =
    backlog && target.recycleErrors ? sql`row_id IN (SELECT row_id FROM ${backlog.table} WHERE is_discarded)` : false;
  const isUnchecked = sql`${stage.waiting !== undefined} OR CASE WHEN type = 'S' THEN ${!isLoaded} ELSE stopped_at < ${place} END`;
  const ended = sql`SELECT * REPLACE (CASE WHEN ${isDiscarded} THEN 'D' ELSE type END AS type) FROM (${open}) ANTI JOIN (${present}) USING (error_id)`;
  return sql`
    SELECT * REPLACE (NULL::VARCHAR AS row_id), 'ended' AS origin,
      CASE WHEN ${isClosed} OR type = 'D' THEN 'closed' WHEN ${isUnchecked} THEN 'open' ELSE 'fixed' END AS status
    FROM (${ended}) LEFT JOIN (${stopped}) USING (record_id)`;
}

/**
 * A query with the ledger's fields for each error. `origin` says whether `k` is its place among those that were found, accepted
 * or carried. A carried one that was closed earlier has no status.
 */
export async function withStatuses(comparison: LedgerComparison, evaluation: Evaluation): Promise<Sql> {
  const { target, found, accepted, session, isRerun } = comparison;
  const { job } = evaluation;
  const isClosed = sql`(${isDropped(target, evaluation)} OR ${isClosedByHand(target)})`;
  const present = sql.join(
    [
      sql`SELECT *, NULL::VARCHAR AS cover, 'found' AS origin, NULL::VARCHAR AS verdict FROM ${found}`,
      ...(accepted
        ? [sql`SELECT * REPLACE ('A' AS type), 'accepted' AS origin, 'accepted' AS verdict FROM ${accepted}`]
        : []),
      ...(await carriedErrors(comparison, isClosed, evaluation)),
    ],
    ' UNION ALL BY NAME ',
  );
  const stored = comparison.earlier ?? noRowsOf('errors');
  const isOpen = isRerun ? sql`was_open` : sql`status IN ('new', 'open')`;
  const earlier = sql`
    SELECT error_id, bool_or(${isOpen}) AS was_open, min(first_run) AS first_run, min(first_seen) AS first_seen
    FROM (${stored}) WHERE ${isOpen} OR status IN ('new', 'open') OR row_id IS NOT NULL GROUP BY error_id`;
  const judged = sql`
    SELECT * REPLACE (coalesce(was_open, false) AS was_open, coalesce(first_run, ${session}) AS first_run, coalesce(first_seen, ${job.now}) AS first_seen),
      CASE WHEN verdict = 'closed' THEN CASE WHEN was_open THEN verdict END ELSE coalesce(verdict, CASE WHEN was_open THEN 'open' ELSE 'new' END) END AS status
    FROM (${present}) LEFT JOIN (${earlier}) USING (error_id)`;
  const open = sql`SELECT * EXCLUDE (status) REPLACE (true AS was_open) FROM (SELECT k, ${fieldsOf('errors')} FROM (${stored}) WHERE ${isOpen})`;
  const parts = comparison.earlier ? [judged, endedErrors(comparison, open, present, isClosed, evaluation)] : [judged];
  return unionAll(parts.map((part) => sql`SELECT origin, k, ${fieldsOf('errors')} FROM (${part})`));
}
