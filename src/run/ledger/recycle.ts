import { type Sql, sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { likelyMeant } from '../../errors/wording';
import { sameName } from '../../expression/column';
import { writtenBy } from '../../flow/loading';
import { columnsNamedBy } from '../../flow/rename-column';
import { columnsAt } from '../../nodes/constraint';
import { hasPart, type Key } from '../../nodes/keys';
import type { FlowNode } from '../../nodes/kind';
import { callsOut, kindOf } from '../../nodes/registry';
import { cellAt, type Rows, unionAll, type Violations } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import { type TargetNode, targetNameOf } from '../../nodes/target';
import type { Job } from '../job';
import type { SourceStage, Stage } from '../stage';
import { type Backlog, withRecords } from './backlog';
import { NAME_SEPARATOR } from './format';

/** What ties a path's rows to the ledger. */
export interface Recycling {
  backlog: Backlog;
  /** The source's rows, and the recycled ones. */
  rows: Rows;
  /** The row number of the first recycled row. */
  firstRow: number;
  /** A table of the records that are among the rows, under today's `n`. A redelivered one has no `delivered_run`. */
  origins: Sql;
}

function refuse(cause: string, remedy: string): never {
  throw new SluiceError({ field: 'recycleErrors', cause, remedy });
}

/** Refuses a path whose rejected rows, as E$ shows them for editing, could not come back in at the source. */
export async function assertRecyclable(path: readonly FlowNode[], key: Key, source: Rows): Promise<void> {
  const isSourceColumn = (name: string): boolean => source.columns.some((column) => sameName(column.name, name));
  for (const node of path) {
    const kind = kindOf(node);
    const overwritten = kind.role === 'step' && kind.compounds && writtenBy(node).find(isSourceColumn);
    if (overwritten) {
      refuse(
        `It recycles errors, but ${node.name} would change ${overwritten} of a recycled row a second time.`,
        'Write to a new column, or switch recycling off.',
      );
    }
    const ofKey = writtenBy(node).filter((name) => hasPart(key, name));
    const made = ofKey.find((name) => !isSourceColumn(name));
    if (made)
      refuse(
        `Recycled rows are matched at the source, which lacks the key's column ${made}.`,
        "Choose an update key among the source's columns.",
      );
    if (ofKey[0] && callsOut(node))
      refuse(
        `Recycled rows are matched at the source by ${ofKey[0]}, which ${node.name} changes only later.`,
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
    FROM (SELECT k, n FROM (${passed.query}) WHERE n >= ${firstRow}) JOIN (SELECT n, row_id FROM ${origins}) USING (n)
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

/** A source's rows, and after them those that wait. */
export async function withRecycled(source: SourceStage, backlog: Backlog, path: FlowNode[], job: Job): Promise<Stage> {
  const { table, open, redelivered, delivered, ledger } = backlog;
  // A row that a load without a key passed over may have come again unnoticed.
  const isDue = sql`is_waiting AND listed_run >= ${ledger.undatedRun}`;
  const due = await job.table(sql`FROM ${open} WHERE ${isDue} ORDER BY rowid`);
  await assertNoRename(backlog, due, path, delivered.columns.length, job);
  const rows = await withRecords(delivered, due, source, job);
  const firstRow = source.source.loaded.facts.lastRow + 1;
  const origins = await job.table(
    unionAll([
      sql`SELECT * REPLACE (rowid + ${firstRow} AS n) FROM ${due}`,
      sql`SELECT records.* REPLACE (again.n AS n, NULL AS delivered_run) FROM ${table} AS records JOIN ${redelivered} AS again USING (row_id)`,
    ]),
  );
  const recycled = rows.count - delivered.count;
  const discarded = await job.count(sql`FROM ${table} WHERE is_discarded`);
  const superseded = (await job.count(sql`FROM ${table} WHERE ${isDue} AND NOT is_discarded`)) - recycled;
  const account = { ...source.account, recycled, superseded, discarded };
  return { ...source, rows, account, recycling: { backlog, rows, firstRow, origins } };
}
