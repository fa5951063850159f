import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { likelyMeant } from '../../errors/wording';
import { sameName } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import { writtenOn } from '../../flow/loading';
import { columnsNamedBy } from '../../flow/renamed-fields';
import { columnsAt } from '../../nodes/constraint';
import { hasPart, type Key } from '../../nodes/keys';
import type { FlowNode } from '../../nodes/kind';
import { callsOut, stepKindOf } from '../../nodes/registry';
import { cellAt, type Rows, unionAll, type Violations } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import { type TargetNode, targetNameOf } from '../../nodes/target';
import { restarted, type SourceStage, type Stage } from '../evaluation/stage';
import type { Job } from '../jobs/job';
import type { Intake } from '../sources/intake';
import { withRecords } from './backlog';
import { NAME_SEPARATOR } from './format';
import type { Backlog } from './recycling';
import type { Recycling } from './recycling';

function refuse(cause: string, remedy: string): never {
  throw new SluiceError({ field: 'recycleErrors', cause, remedy });
}

/** Refuses a path whose rejected rows, as E$ shows them for editing, could not come back in at the source. */
export async function assertRecyclable(graph: Graph, target: FlowNode, key: Key, source: Rows): Promise<void> {
  for (const { node, name } of writtenOn(graph, target)) {
    const isDelivered = source.columns.some((column) => sameName(column.name, name));
    if (isDelivered && stepKindOf(node)?.compounds)
      refuse(
        `It recycles errors, but ${node.name} would change ${name} of a recycled row a second time.`,
        'Write to a new column, or switch recycling off.',
      );
    if (!hasPart(key, name)) continue;
    if (!isDelivered)
      refuse(
        `Recycled rows are matched at the source, which lacks the key's column ${name}.`,
        "Choose an update key among the source's columns.",
      );
    if (callsOut(node))
      refuse(
        `Recycled rows are matched at the source by ${name}, which ${node.name} changes only later.`,
        'Write to a new column, or choose another update key.',
      );
  }
  await columnsAt(
    'updateKey',
    source,
    key.map(({ name }) => name),
  );
}

/** If a column has only changed its name, a recycled row would lose that cell, and pass its rules as empty. */
async function assertNoRename(
  { columns }: Backlog,
  due: Sql,
  path: FlowNode[],
  width: number,
  job: Job,
): Promise<void> {
  const [source, target] = [path[0] as SourceNode, path.at(-1) as TargetNode];
  const gone = columns.names.slice(width);
  if (gone.length === 0) return;
  const named = (await Promise.all(path.slice(1).map(columnsNamedBy))).flat();
  const isIn = (names: string[], name: string): boolean => names.some((other) => sameName(other, name));
  const used = columns.added.filter(
    (name) =>
      !isIn(Object.keys(source.formerNames ?? {}), name) &&
      (isIn(named, name) || targetNameOf(target, name) !== undefined),
  );
  for (const [i, name] of used.length > 0 ? gone.entries() : []) {
    if ((await job.count(sql`FROM ${due} WHERE ${cellAt(width + i)} IS NOT NULL`)) === 0) continue;
    const meant = likelyMeant(name, used) ?? used[0];
    throw new SluiceError({
      cause: `The rows to recycle have a column "${name}", and this delivery has "${meant}" in its place.`,
      remedy: `Say which column "${name}" has become ("formerNames": {"${meant}": ["${name}"]} in the source, or [] for none).`,
      missingColumn: { name, meant, mayBeGone: true },
    });
  }
}

const WAITS = 'This row passes now, and waits for the next load. Its earlier error: ';

/** The earlier errors of the recycled rows among `passed`. They stay in E$ if the load is stopped. */
export async function earlierErrors(
  { backlog, origins, rows, firstRow }: Recycling,
  passed: Rows,
  job: Job,
): Promise<Violations[]> {
  const table = await job.table(sql`
    SELECT k, n, node, constraint_type, coalesce(blamed, '') AS blamed, message
    FROM (SELECT k, n FROM (${rows.query}) WHERE n >= ${firstRow} AND n IN (SELECT n FROM (${passed.query}))) JOIN (SELECT n, row_id FROM ${origins}) USING (n)
    JOIN (SELECT * EXCLUDE (k, n) FROM (${backlog.errors}) WHERE type = 'F') USING (row_id)`);
  const groups = await job.db.rows<{ node: string; constraintType: string; blamed: string; count: number }>(
    sql`SELECT node, constraint_type AS "constraintType", blamed, count(*)::DOUBLE AS count FROM ${table} GROUP BY ALL ORDER BY ALL`,
  );
  return groups.map(({ blamed, ...group }) => ({
    ...group,
    type: 'F',
    requirement: 'Rejected earlier, and still to be loaded',
    query: sql`SELECT k, n, ${WAITS} || message AS message FROM ${table} WHERE (node, constraint_type, blamed) = (${group.node}, ${group.constraintType}, ${blamed})`,
    rows,
    marked: blamed
      .split(NAME_SEPARATOR)
      .flatMap((name) => rows.columns[backlog.columns.placeOf(name) ?? -1]?.name ?? []),
  }));
}

/** A waiting row goes back to the source that delivered it. */
async function assertSourcesKnown({ sources }: Intake, due: Sql, job: Job): Promise<void> {
  if (!sources) return;
  const { name } = await job.row<{ name: string | null }>(
    sql`SELECT min(c0) AS name FROM ${due} WHERE c0 NOT IN (${sql.join(sources)})`,
  );
  if (name !== null)
    refuse(
      `Some waiting rows came from the source ${name}, which no longer leads to it.`,
      'Give the source that name again, or delete those rows from the error table.',
    );
}

/** Each source's rows, and after them those of it that wait. */
export async function withRecycled(
  stages: ReadonlyMap<FlowNode, SourceStage>,
  intake: Intake,
  backlog: Backlog,
  path: FlowNode[],
  job: Job,
): Promise<Map<FlowNode, Stage>> {
  const { table, open, redelivered, delivered, ledger } = backlog;
  // A row that a load without a key passed over may have come again unnoticed.
  const isDue = sql`is_waiting AND listed_run >= ${ledger.undatedRun}`;
  const due = await job.table(sql`FROM ${open} WHERE ${isDue} ORDER BY rowid`);
  await assertNoRename(backlog, due, path, delivered.columns.length, job);
  await assertSourcesKnown(intake, due, job);
  const [rows, firstRow] = [await withRecords(delivered, due, intake, job), intake.firstRecycled];
  const origins = await job.table(
    unionAll([
      sql`SELECT * REPLACE (rowid + ${firstRow} AS n) FROM ${due}`,
      sql`SELECT records.* REPLACE (again.n AS n, NULL AS delivered_run) FROM ${table} AS records JOIN ${redelivered} AS again USING (row_id)`,
    ]),
  );
  const discarded = await job.count(sql`FROM ${table} WHERE is_discarded`);
  const superseded =
    (await job.count(sql`FROM ${table} WHERE ${isDue} AND NOT is_discarded`)) - (rows.count - delivered.count);
  const entries = new Map<FlowNode, Stage>();
  for (const [source, stage] of stages) {
    const own = await intake.shareOf(source, rows);
    // The rows that do not come back belong to no one source, so the first counts them.
    const counts = { recycled: own.count - stage.rows.count, ...(entries.size === 0 && { superseded, discarded }) };
    entries.set(source, { ...restarted(stage, own, counts), recycling: { backlog, rows, firstRow, origins } });
  }
  return entries;
}
