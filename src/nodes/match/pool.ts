// The rows among which duplicates are sought: those that reach the node, and those that its target holds already.
import { type Sql, sql } from '../../database/sql';
import { sameName } from '../../expression/column';
import { wireOf } from '../answers';
import type { LoadedRows } from '../calling';
import { allEqual, cellsOf, columnsOfKey, comparedCells } from '../keys';
import { type Context, type Rows, unionAll } from '../rows';

export interface Pool extends Pick<Rows, 'columns'> {
  /**
   * `SELECT k, n, c0, c1, ...` with `is_earlier` for a row of the target, `held` for the key of the target's row that it is or
   * will replace, and that row's group as `former`.
   */
  query: Sql;
  /** The highest number of a group in the target. */
  lastGroup: number;
}

const groupNumber = (cell: Sql): Sql =>
  sql`CASE WHEN regexp_full_match(${cell}, '[1-9]\d{0,14}') THEN ${cell}::BIGINT END`;

export async function poolOf(
  rows: Rows,
  loaded: LoadedRows | undefined,
  groupColumn: string,
  context: Context,
): Promise<Pool> {
  const { columns } = rows;
  const own = sql`${wireOf(cellsOf(columns))}, false AS is_earlier`;
  const plain = sql`SELECT ${own}, NULL::BIGINT AS held, NULL::BIGINT AS former FROM (${rows.query})`;
  if (!loaded) return { columns, query: plain, lastGroup: 0 };

  const cellIn = (name: string): Sql =>
    loaded.rows.columns.find((column) => sameName(column.name, name))?.cell ?? sql`NULL::VARCHAR`;
  const earlier = sql`
    SELECT * REPLACE (k + ${rows.keyLimit} AS k) FROM (
      SELECT ${wireOf(columns.map(({ name }) => cellIn(name)))}, true AS is_earlier, k AS held, ${groupNumber(cellIn(groupColumn))} AS former
      FROM (${loaded.rows.query}))`;
  const { lastGroup } = await context.row<Pick<Pool, 'lastGroup'>>(
    sql`SELECT coalesce(max(former), 0)::DOUBLE AS "lastGroup" FROM (${earlier})`,
  );
  const { updateKey } = loaded;
  if (!updateKey) return { columns, query: unionAll([plain, earlier]), lastGroup };

  const keyIn = (side: string): Promise<Sql[]> =>
    comparedCells(
      updateKey,
      columnsOfKey(updateKey, columns).map((column) => ({ ...column, cell: sql`${sql.raw(side)}.${column.cell}` })),
    );
  const updates = await context.table(sql`
    SELECT new.k, old.held, old.former FROM (${rows.query}) AS new JOIN (${earlier}) AS old ON ${allEqual(await keyIn('new'), await keyIn('old'))}`);
  const query = unionAll([
    sql`SELECT ${own}, held, former FROM (${rows.query}) LEFT JOIN (SELECT k, min(held) AS held, min(former) AS former FROM ${updates} GROUP BY k) USING (k)`,
    sql`FROM (${earlier}) ANTI JOIN ${updates} USING (held)`,
  ]);
  return { columns, query, lastGroup };
}
