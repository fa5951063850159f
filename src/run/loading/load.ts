import { type Sql, sql } from '../../database/sql';
import { locate } from '../../errors/sluice-error';
import { allEqual, columnsOfKey, comparedCells, type Key } from '../../nodes/keys';
import type { Taken } from '../../nodes/kind';
import { asCells, cellAt, type Rows, unionAll } from '../../nodes/rows';
import { type TargetNode, targetNameOf } from '../../nodes/target';
import { keyCheck } from '../../nodes/unique-key';
import { applyCheck } from '../evaluation/checkpoint';
import { type Stage, withRejected } from '../evaluation/stage';
import type { Job } from '../jobs/job';
import type { TableRuleCount } from '../results';
import { alignedWith, shapedFor, widenedFor } from './target-rows';

/** What loading a target comes to. Nothing is written yet. */
export interface Load {
  /** The whole path. Its rows are those that passed. */
  stage: Stage;
  /** The target after the load. Of a table in a database, only this run's rows. */
  rows: Rows;
  /** Set where the target has more than `rows`. */
  whole?: () => Promise<Rows>;
  tableRules?: TableRuleCount[];
  inserted: number;
  updated: number;
  /** The target's rows that share a delivered key with another of its rows, beyond the first. */
  twins?: number;
}

export const wholeOf = async ({ rows, whole }: Load): Promise<Rows> => whole?.() ?? rows;

/** An incremental load never picks one of two rows, and cannot place a row that has no key. */
export async function withSoundKeys(
  target: TargetNode,
  key: Key,
  stage: Stage,
  { taken, compared = stage.rows }: { taken?: Taken; compared?: Rows },
  job: Job,
): Promise<Stage> {
  const check = await locate({ field: 'updateKey' }, () => keyCheck(key, compared, { primary: true, taken, job }));
  return withRejected(stage, (await applyCheck(check, { name: target.name }, stage, job)).violations, job);
}

/** `rows` after `earlier`. Both have the same columns. */
export function appended(earlier: Rows, rows: Rows): Rows {
  const later = sql`SELECT * REPLACE (k + ${earlier.keyLimit} AS k) FROM (${rows.query})`;
  const [count, keyLimit] = [earlier.count + rows.count, earlier.keyLimit + rows.keyLimit];
  return { query: unionAll([earlier.query, later]), columns: rows.columns, count, keyLimit };
}

/** Each of `updates` takes the place of the row that has its `k`. */
async function withUpdates(earlier: Rows, updates: Sql, job: Job): Promise<Rows> {
  const others = await job.without(earlier, updates);
  const table = await job.table(sql`SELECT * FROM (${unionAll([others.query, updates])}) ORDER BY k`);
  return { ...earlier, query: sql`SELECT * FROM ${table}` };
}

/** `key` goes by the target's names. The earlier rows' numbers are read as the new ones' are. */
async function merged(earlier: Rows, rows: Rows, key: Key, job: Job): Promise<Omit<Load, 'stage'>> {
  const keyIn = (side: string): Promise<Sql[]> =>
    comparedCells(
      key,
      columnsOfKey(key, rows.columns).map((column) => ({ ...column, cell: sql`${sql.raw(side)}.${column.cell}` })),
    );
  const sameKey = allEqual(await keyIn('old'), await keyIn('new'));
  const cells = rows.columns.map((_, i) => cellAt(i));
  const differs = sql.join(
    cells.map((cell) => sql`coalesce(old.${cell}, '') <> coalesce(new.${cell}, '')`),
    ' OR ',
  );
  const changed = asCells(cells.map((cell) => sql`CASE WHEN is_changed THEN ${cell} END`));
  // The join and the sort are apart, since wide rows in both at once can run DuckDB out of memory.
  const pairs = await job.table(sql`
    SELECT k, n, ${changed}, new_key, is_changed FROM (
      SELECT old.k, old.n, ${asCells(cells.map((cell) => sql`new.${cell}`))}, new.k AS new_key, (${differs}) AS is_changed
      FROM (${earlier.query}) AS old JOIN (${rows.query}) AS new ON ${sameKey})`);
  const added = await job.without(rows, sql`SELECT new_key AS k FROM ${pairs}`);
  const updates = sql`SELECT * EXCLUDE (new_key, is_changed) FROM ${pairs} WHERE is_changed`;
  const updated = await job.count(updates);
  const kept = updated > 0 ? await withUpdates(earlier, updates, job) : earlier;
  const twins = (await job.count(sql`FROM ${pairs}`)) - (rows.count - added.count);
  return { rows: appended(kept, added), inserted: added.count, updated, twins };
}

/** `key` is the update key, by the flow's names. `taken` are the rows that may not replace the one that has their key. */
export async function planLoad(
  target: TargetNode,
  key: Key,
  input: Stage,
  { earlier, taken }: { earlier?: Rows; taken?: Taken },
  job: Job,
): Promise<Load> {
  const isIncremental = target.mode === 'incremental';
  const stage = isIncremental ? await withSoundKeys(target, key, input, { taken }, job) : input;
  const rows = await shapedFor(target, stage.rows);
  if (!earlier) return { stage, rows, inserted: rows.count, updated: 0 };
  const kept = target.allowNewColumns ? widenedFor(earlier, rows) : earlier;
  const aligned = alignedWith(kept, rows);
  if (!isIncremental) return { stage, rows: appended(kept, aligned), inserted: rows.count, updated: 0 };
  const loadedKey = key.map((part) => ({ ...part, name: targetNameOf(target, part.name) ?? part.name }));
  return { stage, ...(await merged(kept, aligned, loadedKey, job)) };
}
