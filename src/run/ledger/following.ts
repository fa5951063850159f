// Follows a target's errors from its last load into this run.
import { type Sql, sql } from '../../database/sql';
import { cellAt, unionAll } from '../../nodes/rows';
import { statusTableName } from '../../nodes/target';
import { errorTable, withIds } from '../error-table/error-table';
import type { Evaluation } from '../evaluation/evaluation';
import type { Output } from '../output';
import type { ErrorCounts } from '../results';
import { deliverySignature } from '../workspace/deliveries';
import { continued, type Identified } from './continuity';
import { fieldsOf, fromFile, type KnownDelivery, type LedgerTable } from './format';
import { type LedgerPath, type Listed, withDelivered } from './found';
import { identified } from './identity';
import { type Quality, qualityOf } from './quality';
import { withStatuses } from './status';
import { countsOf, statusTable, storedStatuses } from './status-table';

export interface Followed extends Listed {
  /** E$, with each error's lasting id. */
  withIds: Output['table'];
  status: Output;
  /** A table with the ledger's fields for each error. */
  statuses: Sql;
  counts: ErrorCounts;
  /** Only a load has it. */
  quality?: Quality;
  delivery: KnownDelivery;
  /** What the ledger holds once the target is loaded. */
  errors: LedgerTable;
}

/** The errors that exceptions cover, listed as E$ would list them, and each with its `cover`. */
async function acceptedErrors(
  { target, findings }: Listed,
  delivered: LedgerPath,
  { job }: Evaluation,
): Promise<Identified | undefined> {
  const violations = delivered.stage.accepted.filter(({ count }) => count > 0);
  if (violations.length === 0) return undefined;
  const own = { ...findings, violations };
  const listed = { target, findings: own, table: await errorTable(own, job) };
  const covers = unionAll(violations.map(({ node, query }) => sql`SELECT ${node} AS node, n, cover FROM (${query})`));
  const ids = await job.table(sql`
    FROM ${await identified(listed, delivered, job)} LEFT JOIN (SELECT node, n, min(cover) AS cover FROM (${covers}) GROUP BY ALL) USING (node, n)`);
  return { listed, ids };
}

export async function follow(listed: Listed, isLoaded: boolean, evaluation: Evaluation): Promise<Followed> {
  const { target, findings } = listed;
  const { graph, job, entries } = evaluation;
  const [{ stage }, ledger] = [await evaluation.load(target), await evaluation.ledger(target)];
  const [backlog, source] = [await entries.backlog(target), await entries.intake(target)];
  const names = backlog?.columns.names ?? source?.rows.columns.map(({ name }) => name) ?? findings.dataColumns;
  const delivered = { names, stage, graph, source };
  const [signature, own] = await Promise.all([
    deliverySignature(target, evaluation),
    identified(listed, delivered, job),
  ]);
  const accepted = await acceptedErrors(listed, delivered, evaluation);
  const parts = [{ listed, ids: own }, ...(accepted ? [accepted] : [])] as const;
  const known = ledger.errors && (await continued(parts, await fromFile('errors', ledger.errors, job), delivered, job));
  const [found = own, covered = accepted?.ids] = known?.ids ?? [];
  const repeated = signature !== undefined && signature === ledger.delivery?.signature ? ledger.delivery : undefined;
  const { session } = findings;
  const comparison = {
    target,
    stage,
    found,
    accepted: covered,
    earlier: known?.earlier,
    backlog,
    session,
    isLoaded,
    isRerun: repeated !== undefined,
  };
  const statuses = await storedStatuses(await withStatuses(comparison, evaluation), target, graph, job);

  const cells = sql.join(names.map((_, i) => cellAt(i)));
  const noCells = sql.join(names.map((_, i) => sql`NULL::VARCHAR AS ${cellAt(i)}`));
  const rowsBy = {
    found: findings.violations.length > 0 && withDelivered(listed, delivered),
    accepted: accepted && withDelivered(accepted.listed, delivered),
    carried: backlog?.errors,
  };
  const query = unionAll([
    ...Object.entries(rowsBy).flatMap(([origin, rows]) =>
      rows
        ? sql`SELECT ${fieldsOf('errors')}, ${cells} FROM ${statuses} JOIN (SELECT k, ${cells} FROM (${rows})) USING (k) WHERE origin = ${origin}`
        : [],
    ),
    sql`SELECT ${fieldsOf('errors')}, ${noCells} FROM ${statuses} WHERE origin = 'ended'`,
  ]);
  const counts = await countsOf(statuses, job);
  const [node, rows] = [target.name, Object.values(counts).reduce((a, b) => a + b)];
  return {
    ...listed,
    withIds: withIds(listed.table, found),
    status: {
      name: statusTableName(node),
      role: 'status',
      node,
      rows,
      table: await statusTable(statuses, target, graph, job),
    },
    statuses,
    counts,
    quality: isLoaded ? await qualityOf(target, { found, statuses }, evaluation) : undefined,
    delivery: repeated ?? { signature, session },
    errors: { query, names },
  };
}
