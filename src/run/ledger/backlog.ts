import { type Sql, sql } from '../../database/sql';
import { unlessRefused } from '../../errors/sluice-error';
import { sameName } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import { keysThrough, recordKeyOf } from '../../flow/keys';
import { writtenBy } from '../../flow/loading';
import { columnsOfKey, comparedCells, hasNullPart, hasPart, isAmong, type Key, rowText } from '../../nodes/keys';
import type { FlowNode } from '../../nodes/kind';
import { callsOut, isEnabled, stepKindOf } from '../../nodes/registry';
import { asCells, cellAt, type Rows, unionAll } from '../../nodes/rows';
import type { TargetNode } from '../../nodes/target';
import type { Job } from '../jobs/job';
import { appended } from '../loading/load';
import type { Intake } from '../sources/intake';
import type { StoredLedger } from './format';
import { deliveredAt, readRecords, type LedgerRecords } from './records';
import type { Backlog } from './recycling';

/** Pairs rows with the records that had the same cells, one to one. Both have those as `text`. */
const samePairs = (rows: Sql, records: Sql): Sql => sql`
  SELECT row_id, fresh.n FROM (
    SELECT n, text, row_number() OVER (PARTITION BY text ORDER BY n) AS copy FROM ${rows} SEMI JOIN (${records}) USING (text)
  ) AS fresh
  JOIN (
    SELECT row_id, text, row_number() OVER (PARTITION BY text ORDER BY NOT is_edited, n, row_id) AS copy FROM (${records})
  ) USING (text, copy)`;

async function withEdits(source: Intake, { table }: LedgerRecords, redelivered: Sql, job: Job): Promise<Rows> {
  const { rows } = source;
  const edited = sql`SELECT again.n, records.* EXCLUDE (n) FROM ${redelivered} AS again JOIN ${table} AS records USING (row_id) WHERE is_edited`;
  if ((await job.count(edited)) === 0) return rows;
  const cells = rows.columns.map((_, i) => {
    const cell = cellAt(i);
    return sql`CASE WHEN edit.${cell} IS DISTINCT FROM edit.${deliveredAt(i)} THEN edit.${cell} ELSE fresh.${cell} END`;
  });
  const query = sql`SELECT k, n, ${asCells(cells)} FROM (${rows.query}) AS fresh LEFT JOIN (${edited}) AS edit USING (n) ORDER BY k`;
  return { ...rows, query: sql`SELECT * FROM ${await job.table(query)}` };
}

/** The source's rows, and after them those of a table of records, numbered on from the source's last. */
export async function withRecords(delivered: Rows, records: Sql, source: Intake, job: Job): Promise<Rows> {
  const [headers, count] = [delivered.columns.map(({ name }) => name), await job.count(sql`FROM ${records}`)];
  const query = sql`SELECT rowid AS k, rowid + ${source.firstRecycled} AS n, ${sql.join(headers.map((_, i) => cellAt(i)))} FROM ${records}`;
  const rows = appended(delivered, { ...delivered, query, count, keyLimit: count });
  return { ...rows, origins: delivered.origins, columns: await job.columns(rows.query, headers, source.hints) };
}

async function keysOf(key: Key, { query, columns }: Rows): Promise<Sql> {
  const parts = columnsOfKey(key, columns);
  return sql`SELECT k, ${asCells(await comparedCells(key, parts))} FROM (${query}) WHERE NOT ${hasNullPart(parts)}`;
}

/** `SELECT k, c0, c1, ...`: each row's key as the path's steps leave it, where that is known without a call. */
async function keysAtTarget(key: Key, rows: Rows, target: FlowNode, graph: Graph, job: Job): Promise<Sql | undefined> {
  const path = graph.spine(target).filter(isEnabled);
  const steps = path.slice(0, path.findLastIndex((node) => writtenBy(node).some((name) => hasPart(key, name))) + 1);
  const asDelivered = await keysOf(key, rows).catch(unlessRefused);
  if (steps.length === 0) return asDelivered;
  async function afterSteps(): Promise<Sql> {
    let changed = rows;
    for (const node of steps.filter((step) => writtenBy(step).length > 0 && !callsOut(step) && !graph.reference(step)))
      changed =
        (await stepKindOf(node)?.apply(node, changed, job, { keys: keysThrough(graph, node) }))?.rows ?? changed;
    const made = await keysOf(key, changed);
    return asDelivered ? unionAll([made, sql`FROM (${asDelivered}) ANTI JOIN (${changed.query}) USING (k)`]) : made;
  }
  return (await afterSteps().catch(unlessRefused)) ?? asDelivered;
}

/** A record is superseded by a delivered row that has its key or its very cells. Nothing where the ledger holds none. */
export async function readBacklog(
  ledger: StoredLedger,
  source: Intake,
  target: FlowNode & TargetNode,
  graph: Graph,
  job: Job,
): Promise<Backlog | undefined> {
  const headers = source.rows.columns.map(({ name }) => name);
  const records = await readRecords(ledger, headers, target, graph, job);
  if (!records) return undefined;
  const { table, columns } = records;
  const shared = headers.flatMap((name, i) => (columns.added.some((other) => sameName(other, name)) ? [] : i));
  const places = shared.length > 0 ? shared : headers.map((_, i) => i);
  const kept = sql`FROM ${table} WHERE NOT (is_discarded AND ${target.recycleErrors === true})`;
  // Columns that are new since do not make it another row.
  const [asDelivered, asItIs] = [rowText(places.map(deliveredAt)), rowText(places.map(cellAt))];
  const known = sql`SELECT ${asItIs} ${kept} UNION ALL SELECT ${asDelivered} ${kept} AND is_edited`;
  const same = await job.table(
    sql`FROM (SELECT n, ${asItIs} AS text FROM (${source.rows.query})) WHERE text IN (${known})`,
  );
  const waiting = sql`SELECT row_id, n, is_edited, ${asDelivered} AS text ${kept} AND is_waiting`;
  // Only recycling needs all the pairs in every run.
  const redelivered = target.recycleErrors
    ? await job.table(samePairs(same, waiting))
    : sql`(${samePairs(same, waiting)})`;
  const editedAgain = samePairs(same, sql`${waiting} AND is_edited`);
  const delivered = target.recycleErrors ? await withEdits(source, records, redelivered, job) : source.rows;

  const others = await job.table(sql`
    ${kept} AND row_id NOT IN (SELECT row_id FROM (${editedAgain})) AND ${asItIs} NOT IN (SELECT text FROM ${same})
    ORDER BY listed_run DESC, n, row_id`);
  const key = recordKeyOf(graph, target);
  const both = await withRecords(delivered, others, source, job);
  const keys = key.length > 0 && both.count > delivered.count && (await keysAtTarget(key, both, target, graph, job));
  if (!keys) return { ...records, ledger, delivered, redelivered, open: others };
  const parts = key.map((_, i) => cellAt(i));
  const fresh = sql`SELECT ${sql.join(parts)} FROM (${keys}) WHERE k < ${delivered.keyLimit}`;
  const superseded = sql`SELECT k - ${delivered.keyLimit} FROM (${keys}) WHERE k >= ${delivered.keyLimit} AND ${isAmong(parts, fresh)}`;
  const open = await job.table(sql`FROM ${others} WHERE rowid NOT IN (${superseded}) ORDER BY rowid`);
  return { ...records, ledger, delivered, redelivered, open };
}
