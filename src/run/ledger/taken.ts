import { type Sql, sql } from '../../database/sql';
import { findColumn, sameName } from '../../expression/column';
import { allEqual, columnsOfKey, comparedCells, filledKeys, hasNullPart, isAmong, type Key } from '../../nodes/keys';
import type { Taken } from '../../nodes/kind';
import { asCells, cellAt, type Rows } from '../../nodes/rows';
import { type TargetNode, targetNameOf } from '../../nodes/target';
import type { Job } from '../jobs/job';
import { fromFile, type LedgerTable, type StoredLedger } from './format';
import type { Recycling } from './recycling';

/** The update key's columns in the target. Nothing unless it has them all. */
export function loadedNames(target: TargetNode, updateKey: Key): string[] | undefined {
  const names = updateKey.flatMap(({ name }) => targetNameOf(target, name) ?? []);
  return names.length > 0 && names.length === updateKey.length ? names : undefined;
}

/** When a target's rows were delivered: as `keys` says, or else by `undatedRun`. */
export async function datesIn(
  { keys: file, undatedRun, loadedIn }: StoredLedger,
  names: readonly string[],
  job: Job,
): Promise<{ keys?: LedgerTable; undatedRun: number }> {
  const keys = file && (await fromFile('keys', file, job));
  if (!keys) return { undatedRun };
  const isSameKey =
    keys.names.length === names.length && names.every((name) => keys.names.some((other) => sameName(name, other)));
  if (!isSameKey) return { undatedRun: loadedIn };
  const stored = keys.names.map((name, i) => ({ name, cell: cellAt(i) }));
  const query = sql`SELECT delivered_run, ${asCells(names.map((name) => findColumn(stored, name).cell))} FROM (${keys.query})`;
  return { keys: { query, names: [...names] }, undatedRun };
}

/** The rows that have the key of any row of `earlier`. Both go by the flow's column names. */
export async function takenByAny(key: Key, rows: Rows, earlier: Rows, target: TargetNode): Promise<Taken> {
  const loaded = await filledKeys(key, columnsOfKey(key, earlier.columns), earlier.query);
  return { test: isAmong(await comparedCells(key, columnsOfKey(key, rows.columns)), loaded), place: target.name };
}

/** The recycled rows that have the key of a row of `earlier` which was delivered with them or after them. */
export async function takenByNewer(
  key: Key,
  rows: Rows,
  earlier: Rows,
  { target, updateKey, recycling }: { target: TargetNode; updateKey: Key; recycling: Recycling },
  job: Job,
): Promise<Taken> {
  const { keys, undatedRun } = await datesIn(recycling.backlog.ledger, loadedNames(target, updateKey) ?? [], job);
  const [keyColumns, idColumns] = [columnsOfKey(key, earlier.columns), columnsOfKey(updateKey, earlier.columns)];
  const named = (prefix: string, cells: Sql[]): [Sql, Sql[]] => {
    const names = cells.map((_, i) => sql.raw(`${prefix}${i}`));
    return [sql.join(cells.map((cell, i) => sql`${cell} AS ${names[i] ?? null}`)), names];
  };
  const [ids, idNames] = named(
    'id',
    await comparedCells(
      updateKey,
      idColumns.map((column, i) => ({ ...column, cell: cellAt(i) })),
    ),
  );
  const dates =
    keys &&
    sql`LEFT JOIN (SELECT delivered_run, ${ids} FROM (${keys.query})) ON ${allEqual(idNames, await comparedCells(updateKey, idColumns))}`;
  const [theirs, theirNames] = named('theirs', await comparedCells(key, keyColumns));
  const [ours, ourNames] = named('ours', await comparedCells(key, columnsOfKey(key, rows.columns)));
  const blocked = await job.table(sql`
    SELECT n FROM (SELECT n, ${ours} FROM (${rows.query}) WHERE n >= ${recycling.firstRow})
    JOIN (SELECT n, delivered_run FROM ${recycling.origins}) USING (n)
    SEMI JOIN (
      SELECT ${theirs}, coalesce(${dates ? sql`delivered_run` : null}, ${undatedRun}) AS loaded_run
      FROM (${earlier.query}) ${dates ?? sql``} WHERE NOT ${hasNullPart(keyColumns)})
    ON ${allEqual(ourNames, theirNames)} AND loaded_run >= delivered_run`);
  return { test: sql`n IN (FROM ${blocked})`, place: `${target.name}, from the same delivery or a later one` };
}
