import { type Sql, sql } from '../../database/sql';
import type { OutputTable } from '../../files/table';
import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { dimensionOf } from '../../nodes/registry';
import { idOf, type Stewarded } from '../../nodes/stewardship';
import type { Target } from '../evaluation/evaluator';
import type { Job } from '../jobs/job';
import type { ErrorCounts } from '../results';
import { NAME_SEPARATOR } from './format';
import { chosenBy } from './identity';

const STATUSES = ['new', 'open', 'fixed', 'accepted', 'closed'] as const;

/** Of an error: something that its rule says today. */
export const ofRule = (target: Target, graph: Graph, said: (rule: FlowNode & Stewarded) => string | undefined): Sql =>
  sql`(${chosenBy(
    sql`rule_id`,
    graph.path(target).flatMap((rule) => (said(rule) ? [[idOf(rule), said(rule) ?? ''] as const] : [])),
  )})::VARCHAR`;

/** Stores the errors in the order of STATUS_NAME, under their rules' present names. */
export async function storedStatuses(errors: Sql, target: Target, graph: Graph, job: Job): Promise<Sql> {
  const name = sql`coalesce(${ofRule(target, graph, (rule) => rule.name)}, node)`;
  return job.table(sql`
    SELECT * REPLACE (${name} AS node) FROM (${errors})
    ORDER BY list_position([${sql.join(STATUSES)}], status), first_run, origin DESC, listed_run, n, error_id`);
}

export const countsOf = (statuses: Sql, job: Job): Promise<ErrorCounts> =>
  job.row(
    sql`SELECT ${sql.join(STATUSES.map((status) => sql`count(*) FILTER (status = ${status})::DOUBLE AS ${sql.id(status)}`))} FROM ${statuses}`,
  );

/** `error_id, comment`: all that has been said of each error. */
export function commentsOf({ remarks = [] }: Target): Sql {
  const said = remarks.flatMap(({ error, comment, by }, place) =>
    comment?.trim() ? sql`(${error}, ${place}, ${by ? `${by}: ${comment}` : comment})` : [],
  );
  return sql`
    SELECT error_id, string_agg(text, chr(10) ORDER BY place) AS comment
    FROM (VALUES ${sql.join([sql`('', 0, '')`, ...said])}) AS said (error_id, place, text) GROUP BY error_id`;
}

/** STATUS_NAME. */
export async function statusTable(statuses: Sql, target: Target, graph: Graph, job: Job): Promise<OutputTable> {
  // Those without a status come last, so `k` has no gap.
  const listed = sql`SELECT rowid AS k, * EXCLUDE (k) FROM ${statuses} WHERE status IS NOT NULL`;
  const query = target.remarks?.length
    ? sql`FROM ${await job.table(sql`FROM (${listed}) LEFT JOIN (${commentsOf(target)}) USING (error_id) ORDER BY k`)}`
    : sql`SELECT *, NULL::VARCHAR AS comment FROM (${listed})`;
  const cells = {
    ODI_PK: sql`error_id`,
    ODI_CONS_NAME: sql`node`,
    STATUS: sql`status`,
    FIRST_RUN: sql`first_run::VARCHAR`,
    FIRST_SEEN: sql`first_seen`,
    OWNER: ofRule(target, graph, ({ owner }) => owner?.trim()),
    DIMENSION: ofRule(target, graph, dimensionOf),
    RECORD: sql`nullif(record, '')`,
    ODI_ERR_MESS: sql`message`,
    ODI_ERR_TYPE: sql`CASE type WHEN 'A' THEN 'W' WHEN 'D' THEN 'F' ELSE type END`,
    COLUMNS: sql`nullif(replace(blamed, ${NAME_SEPARATOR}, ', '), '')`,
    LAST_RUN: sql`listed_run::VARCHAR`,
    COMMENT: sql`comment`,
  };
  return { query, columns: Object.entries(cells).map(([name, cell]) => ({ name, cell })) };
}
