import { type Sql, sql } from '../../database/sql';
import { nameKey } from '../../expression/column';
import { rowInWords, rowNumber, SPAN } from '../../nodes/origins';
import { cellAt } from '../../nodes/rows';
import type { Target } from '../evaluation/evaluator';
import { staticErrors } from '../evaluation/static-control';
import { nodeNamed } from '../inspection/analyse';
import { follow } from '../ledger/following';
import { fromFile, type LedgerTable, NAME_SEPARATOR, noRowsOf, type StoredLedger } from '../ledger/format';
import { LONGEST_MESSAGE } from '../ledger/found';
import { commentsOf } from '../ledger/status-table';
import { errorsOf } from '../outcome';
import { type Failures, textList } from './failures';
import { withStaticErrors } from './static-failures';

/** Those that earlier deliveries left open. Like any row of an earlier load, theirs have numbers below zero. */
function earlierFailures({ query, names: kept }: LedgerTable, session: number, { names }: Failures): Sql {
  const keys = kept.map(nameKey);
  const cells = names.map((name) =>
    keys.includes(nameKey(name)) ? sql`coalesce(${cellAt(keys.indexOf(nameKey(name)))}, '')` : '',
  );
  const places = sql`list_transform(string_split(lower(blamed), ${NAME_SEPARATOR}), lambda name: list_position(${textList(names.map((name) => name.toLowerCase()))}, name))`;
  return sql`
    SELECT row_number() OVER (ORDER BY error_id) AS k, -(dense_rank() OVER (ORDER BY listed_run, n, row_id) * ${SPAN} + ${rowNumber()}) AS n,
      type, message, node, node AS rule, ${textList(cells)} AS cells, list_filter(${places}, lambda place: place > 0) AS marks, error_id,
      ${rowNumber()} || ' in run ' || listed_run AS label
    FROM (${query}) WHERE status IN ('new', 'open') AND row_id IS NOT NULL AND listed_run < ${session}`;
}

/**
 * All of a target's open errors that have a row: static ones too, and those of earlier deliveries. Each also has its `error_id`,
 * `first_seen`, `comment`, and its row in words as `label`. `ledger` is the present one, where `failures` are from before the last load.
 */
export async function withHistory(failures: Failures, ledger?: StoredLedger): Promise<Failures> {
  const { evaluation, stage } = failures;
  const { graph, job } = evaluation;
  const target: Target = nodeNamed(graph.flow, failures.target);
  const { table } = await withStaticErrors(failures);
  const { errors: stored, loadedIn } = ledger ?? (await evaluation.ledger(target));
  const listed = await errorsOf(target, await staticErrors(target, evaluation), loadedIn + 1, evaluation);
  const { statuses, errors } = await follow(listed, true, evaluation);
  const ids = sql`
    SELECT type, node AS rule, n AS listed_n, message AS beginning, list(error_id ORDER BY k) AS error_ids FROM ${statuses} WHERE origin = 'found' GROUP BY ALL`;
  const label = sql`CASE WHEN n < 0 THEN -n || ${` in ${target.name}`} ELSE ${rowInWords(stage.rows.origins, sql`n`, '')} END`;
  const present = sql`
    SELECT own.*, error_ids[row_number() OVER (PARTITION BY own.type, own.rule, own.listed_n, message ORDER BY k)] AS error_id, ${label} AS label FROM ${table} AS own LEFT JOIN (${ids}) AS ids
    ON (own.type, own.rule, own.listed_n) = (ids.type, ids.rule, ids.listed_n) AND left(message, ${LONGEST_MESSAGE}) = beginning`;
  const known = stored ? (await fromFile('errors', stored, job)).query : noRowsOf('errors');
  const dates = sql`SELECT error_id, min(first_seen) AS first_seen FROM (${known}) WHERE status IN ('new', 'open') GROUP BY error_id`;
  const all = await job.table(sql`
    FROM (${present} UNION ALL BY NAME ${earlierFailures(errors, loadedIn + 1, failures)})
    LEFT JOIN (${dates}) USING (error_id) LEFT JOIN (${commentsOf(target)}) USING (error_id)`);
  return { ...failures, table: all };
}
