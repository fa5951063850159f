// What becomes of each row of a group.
import { type Sql, sql } from '../../database/sql';
import { locate } from '../../errors/sluice-error';
import { asNumber, caseless, isNull } from '../../expression/cells';
import { type Column, findColumn, sameName } from '../../expression/column';
import { dateOfColumn } from '../../expression/formats/date-reader';
import type { Context } from '../rows';
import { groupColumnOf, type MatchNode, type Survival } from '.';
import type { Groups } from './groups';
import type { Pool } from './pool';
import { at } from './records';
import type { Scores } from './scores';

export interface Matched {
  compared: Column[];
  pool: Pool;
  scores: Scores;
  groups: Groups;
}

/** The cell as its column's type sorts it. */
async function sorted(column: Column): Promise<Sql> {
  const { kind } = await column.type();
  if (kind === 'number') return asNumber(column.cell, await column.numberStyle());
  return kind === 'date' ? dateOfColumn(column.cell, await column.dateReading()) : caseless(column.cell);
}

/** Which of a column's filled cells comes first. */
async function orderOf(rule: Survival | undefined, column: Column): Promise<Sql> {
  const usual = sql`place > 1, k`;
  if (rule === 'highest') return sql`${await sorted(column)} DESC NULLS LAST, ${usual}`;
  if (rule === 'lowest') return sql`${await sorted(column)} NULLS LAST, ${usual}`;
  const orders = {
    commonest: sql`${sql.raw('uses_')}${column.cell} DESC, ${usual}`,
    longest: sql`length(trim(${column.cell})) DESC, ${usual}`,
    first: sql`k`,
    last: sql`k DESC`,
  };
  return rule ? orders[rule] : usual;
}

/** `fate, m0, m1, ...`: each survivor's cells once it is merged with the rows that it stands for. */
async function mergedCells(rows: Sql, { survive = {} }: MatchNode, columns: Column[]): Promise<Sql> {
  const rules = await locate(
    { field: 'survive' },
    () => new Map(Object.entries(survive).map(([name, rule]) => [findColumn(columns, name), rule])),
  );
  const uses = columns.flatMap((column) =>
    rules.get(column) === 'commonest'
      ? sql`count(*) OVER (PARTITION BY fate, ${column.cell}) AS ${sql.raw('uses_')}${column.cell}`
      : [],
  );
  const cells = columns.map(async (column, i) => {
    const order = await locate({ field: 'survive' }, () => orderOf(rules.get(column), column));
    return sql`coalesce(first(${column.cell} ORDER BY ${order}) FILTER (NOT ${isNull(column)}), any_value(${column.cell}) FILTER (k = fate)) AS ${at('m', i)}`;
  });
  return sql`SELECT fate, ${sql.join(await Promise.all(cells))} FROM (SELECT ${sql.join([sql`*`, ...uses])} FROM (${rows})) GROUP BY fate`;
}

/**
 * A table of the rows of `pool` that are in a group, with that query's columns and those of `groups`, in the order of
 * their groups. It adds the group's number as `label`, `is_doubtful`, and for the row's survivor its key as `fate`, `fate_n`,
 * `fate_is_earlier` and the cells `m0, m1, ...`.
 *
 * A row that the target holds is never taken out of it, so it survives before any other.
 */
export async function fatesOf(
  node: MatchNode,
  { pool, groups, scores: { ofRows } }: Matched,
  context: Context,
): Promise<Sql> {
  const { columns } = pool;
  const filled = columns.flatMap((column) =>
    sameName(column.name, groupColumnOf(node)) ? [] : sql`(NOT ${isNull(column)})::INTEGER`,
  );
  const ranked = await context.table(sql`
    SELECT *, CASE WHEN held IS NOT NULL AND k = first(k) OVER (PARTITION BY sure, held ORDER BY place) THEN k ELSE first(k) OVER (PARTITION BY sure ORDER BY place) END AS fate
    FROM (
      SELECT *, row_number() OVER (PARTITION BY sure ORDER BY held IS NULL, ${sql.join(filled, ' + ')} DESC, NOT is_earlier, k) AS place
      FROM (${pool.query}) JOIN (${groups.query}) USING (k) LEFT JOIN ${ofRows} USING (k))`);
  // A group keeps the number that the target knows it by. The others are numbered by their values, and not by the rows' order.
  const labels = sql`
    SELECT likely, is_doubtful, coalesce(kept, ${pool.lastGroup} + row_number() OVER (PARTITION BY kept IS NULL ORDER BY rec, k)) AS label FROM (
      SELECT *, CASE WHEN row_number() OVER (PARTITION BY former ORDER BY rec, k) = 1 THEN former END AS kept FROM (
        SELECT likely, min(former) AS former, min(rec) AS rec, min(k) AS k, min(sure) < max(sure) AS is_doubtful FROM ${ranked} GROUP BY likely))`;
  const merging = sql`FROM ${ranked} WHERE k = fate OR (${node.action === 'merge'} AND fate NOT IN (SELECT k FROM ${ranked} WHERE is_earlier))`;
  const merged = await mergedCells(merging, node.action === 'merge' ? node : { ...node, survive: {} }, columns);
  return context.table(sql`
    FROM ${ranked} JOIN (${labels}) USING (likely) JOIN (${merged}) USING (fate)
    JOIN (SELECT k AS fate, n AS fate_n, is_earlier AS fate_is_earlier FROM ${ranked}) USING (fate)
    ORDER BY label, NOT is_earlier, k`);
}
