import { type Sql, sql } from '../database/sql';
import { locate, SluiceError } from '../errors/sluice-error';
import { type Column, sameName } from '../expression/column';
import type { StoredFile } from '../files/disk';
import { unguarded, unguardedText } from '../files/formulas';
import type { FlowNode } from '../nodes/kind';
import { cellsOf, hasNullPart, isAmong } from '../nodes/keys';
import { columnsAt } from '../nodes/constraint';
import { asCells, cellAt, type Rows, unionAll, type Violations } from '../nodes/rows';
import { writtenBy } from '../flow/loading';
import { callsOut, isEnabled, kindOf } from '../nodes/registry';
import { dataNames } from './error-table';
import type { Job } from './job';
import { appended } from './load';
import type { SourceStage, Stage } from './stage';

function refuse(cause: string, remedy: string): never {
  throw new SluiceError({ field: 'recycleErrors', cause, remedy });
}

const hasColumn = ({ columns }: Rows, name: string): boolean => columns.some((column) => sameName(column.name, name));

/** Refuses a path whose rejected rows would not come back as the source had them. */
function assertRecyclable(path: readonly FlowNode[], key: readonly string[], source: Rows): void {
  const isSourceColumn = (name: string): boolean => hasColumn(source, name);
  for (const node of path) {
    const kind = kindOf(node);
    const overwritten = kind.role === 'step' && kind.compounds && writtenBy(node).find(isSourceColumn);
    if (overwritten) {
      refuse(
        `It recycles errors, but ${node.name} would change ${overwritten} of a recycled row a second time.`,
        'Write to a new column, or switch recycling off.',
      );
    }
    const ofKey = writtenBy(node).filter((name) => key.some((part) => sameName(part, name)));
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
}

/** The rejections in an error table, as `id, k, node, constraint_type, message` and the source's cells. */
async function rejections(file: StoredFile, columns: readonly Column[], job: Job): Promise<Sql | undefined> {
  const { facts, rows, unreadableRows } = await job.load(file, { headerRow: 1 });
  const afresh = 'or switch recycling off for one run, which drops the old errors';
  if (facts.unreadable > 0) {
    const { n } = await job.row<{ n: number }>(sql`SELECT min(n)::DOUBLE AS n FROM (${unreadableRows})`);
    refuse(`Row ${n} of ${file.name} cannot be read, so it cannot be recycled.`, `Mend that row, ${afresh}.`);
  }
  const headers = facts.headers.map(unguardedText);
  const cellNamed = (name: string): Sql => {
    const index = headers.findIndex((header) => sameName(header, name));
    if (index < 0)
      refuse(
        `${file.name} has no column "${name}", so its rows cannot be recycled.`,
        `Give the column the same name in the source and there, ${afresh}.`,
      );
    return unguarded(cellAt(index));
  };
  const type = cellNamed('ODI_CONS_TYPE');
  const rejected = sql`FROM (${rows}) WHERE upper(trim(${cellNamed('ODI_ERR_TYPE')})) = 'F' AND coalesce(${type}, '') NOT IN ('RD', 'TC')`;
  if ((await job.count(sql`SELECT 1 ${rejected}`)) === 0) return undefined;
  return job.table(sql`
    SELECT coalesce(${cellNamed('ODI_ROW_ID')}, 'line ' || n) AS id, k, coalesce(${cellNamed('ODI_CONS_NAME')}, '?') AS node,
      coalesce(${type}, 'CK') AS constraint_type, coalesce(${cellNamed('ODI_ERR_MESS')}, 'Rejected earlier') AS message,
      ${asCells(dataNames(columns.map(({ name }) => name)).map(cellNamed))}
    ${rejected}`);
}

async function earlierErrors(errors: Sql, passed: Rows, rows: Rows, job: Job): Promise<Violations[]> {
  const table = await job.table(sql`SELECT * FROM (${errors}) WHERE k IN (SELECT k FROM (${passed.query}))`);
  const groups = await job.db.rows<{ node: string; constraintType: string; count: number }>(
    sql`SELECT node, constraint_type AS "constraintType", count(*)::DOUBLE AS count FROM ${table} GROUP BY ALL ORDER BY ALL`,
  );
  return groups.map((group) => {
    const query = sql`SELECT k, n, message FROM ${table} WHERE node = ${group.node} AND constraint_type = ${group.constraintType}`;
    return { ...group, type: 'F', requirement: 'Rejected earlier, and still to be loaded', query, rows, marked: [] };
  });
}

/** The source's rows as they came, and as each correction leaves them: an error table may hold any of these. */
async function versionsOf(source: Rows, path: readonly FlowNode[], job: Job): Promise<Sql> {
  const mends = (node: FlowNode): boolean => writtenBy(node).some((name) => hasColumn(source, name));
  const versions = [source];
  let rows = source;
  for (const node of path.slice(0, path.findLastIndex(mends) + 1).filter(isEnabled)) {
    const kind = kindOf(node);
    if (kind.role !== 'step' || !kind.writes) continue;
    if (callsOut(node)) break;
    ({ rows } = await locate({ node: node.name }, () => kind.apply(node, rows, job)));
    if (mends(node)) versions.push(rows);
  }
  return unionAll(versions.map(({ query }) => sql`SELECT ${sql.join(cellsOf(source.columns))} FROM (${query})`));
}

/** A source's rows, and after them the rejected rows of `file`, an earlier error table. */
export async function withRecycled(
  source: SourceStage,
  path: readonly FlowNode[],
  key: string[],
  file: StoredFile | undefined,
  job: Job,
): Promise<Stage> {
  assertRecyclable(path, key, source.rows);
  const keyColumns = await columnsAt('updateKey', source.rows, key);
  const errors = file && (await rejections(file, source.rows.columns, job));
  if (!errors) return source;

  const cells = cellsOf(source.rows.columns);
  const distinct = await job.table(sql`SELECT id, min(k) AS place, ${sql.join(cells)} FROM ${errors} GROUP BY ALL`);
  const { torn } = await job.row<{ torn: string | null }>(
    sql`SELECT min(id) AS torn FROM (SELECT id FROM ${distinct} GROUP BY id HAVING count(*) > 1)`,
  );
  if (torn !== null) {
    refuse(
      `In ${file.name}, the copies of row ${torn} were edited differently, so it is unclear which to recycle.`,
      'Make them the same, or delete all but one.',
    );
  }

  const delivered = await versionsOf(source.rows, path, job);
  const sourceKeys = sql`SELECT ${sql.join(cellsOf(keyColumns))} FROM (${delivered}) WHERE NOT ${hasNullPart(keyColumns)}`;
  // A row whose key is whole is found by its key, so only the others need comparing cell by cell.
  const filled = cells.map((cell) => sql`coalesce(${cell}, '')`);
  const keyless = sql`SELECT ${sql.join(filled)} FROM (${delivered}) WHERE ${hasNullPart(keyColumns)}`;
  const fresh = await job.table(sql`
    SELECT * FROM ${distinct} WHERE NOT ${isAmong(cellsOf(keyColumns), sourceKeys)} AND NOT ${isAmong(filled, keyless)}
    ORDER BY TRY_CAST(id AS BIGINT), place`);
  const [recycled, all] = [await job.count(sql`FROM ${fresh}`), await job.count(sql`FROM ${distinct}`)];

  const numbered = sql`rowid + ${source.source.loaded.facts.lastRow + 1} AS n`;
  const query = sql`SELECT rowid AS k, ${numbered}, ${sql.join(cells)} FROM ${fresh}`;
  const joined = appended(source.rows, { ...source.rows, query, count: recycled, keyLimit: recycled });
  const rows = {
    ...joined,
    columns: await job.columns(joined.query, source.source.loaded.facts.headers, source.source.hints),
  };
  const renumbered = sql`
    SELECT back.k, n, node, constraint_type, message
    FROM (SELECT id, rowid + ${source.rows.keyLimit} AS k, ${numbered} FROM ${fresh}) AS back JOIN ${errors} USING (id)`;
  return {
    ...source,
    rows,
    account: { ...source.account, recycled, superseded: all - recycled },
    unloaded: (passed) => earlierErrors(renumbered, passed, rows, job),
  };
}
