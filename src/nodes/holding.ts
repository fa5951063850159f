// Corrections and exceptions both pick rows out by the values that they hold.
import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { findColumn } from '../expression/column';
import { allEqual, comparedCells, type Key } from './keys';
import { type Context, type Rows, unionAll } from './rows';

export const cellText = z.union([z.string(), z.number()]);

/** Each place has texts in all lines, or whole numbers. */
type Line = (string | number)[];

export interface Wanted {
  /** Each is a column and its cell, which is '' where it is empty. */
  cells: (readonly [string, string | number])[];
  /** Values that come along with each row that is found. */
  carried: Line;
}

const asValues = (lines: readonly Line[]): Sql =>
  sql`VALUES ${sql.join(lines.map((line) => sql`(${sql.join(line)})`))}`;

/** One text for each column, which the database splits. It would plan each of many thousand values by itself. */
function packed(lines: readonly Line[]): Sql {
  const columns = (lines[0] ?? []).map((first, i) => {
    const texts = lines.map((line) => String(line[i]).replaceAll('~', '~0').replaceAll('|', '~1'));
    const cell = sql`replace(replace(unnest(string_split(${texts.join('|')}, '|')), '~1', '|'), '~0', '~')`;
    return typeof first === 'number' ? sql`${cell}::INTEGER` : cell;
  });
  return sql`SELECT ${sql.join(columns)}`;
}

const wantedAt = (i: number): Sql => sql.raw(`wanted${i}`);

/**
 * `SELECT k, n` and the `carried` values under these names, for each row and each of `list` whose cells it holds. `keyOver`
 * says how some columns compare. Those that name the same columns share a join.
 */
export async function rowsHolding(
  list: readonly Wanted[],
  carried: Sql,
  rows: Pick<Rows, 'query' | 'columns'>,
  keyOver: (names: string[]) => Key,
  context: Pick<Context, 'shortcut'>,
): Promise<Sql> {
  const shapes = new Map<string, Line[]>();
  for (const one of list) {
    const shape = JSON.stringify(one.cells.map(([name]) => name));
    if (!shapes.has(shape)) shapes.set(shape, []);
    shapes.get(shape)?.push([...one.carried, ...one.cells.map(([, cell]) => String(cell))]);
  }
  const joins = [...shapes].map(async ([shape, lines]) => {
    const columns = (JSON.parse(shape) as string[]).map((name) => findColumn(rows.columns, name));
    const key = keyOver(columns.map(({ name }) => name));
    const ours = columns.map((column) => ({ ...column, cell: sql`coalesce(${column.cell}, '')` }));
    const theirs = columns.map((column, i) => ({ ...column, cell: wantedAt(i) }));
    return sql`
      SELECT k, n, ${carried} FROM (${rows.query})
      JOIN (${context.shortcut(packed(lines)) ?? asValues(lines)}) AS wanted (${carried}, ${sql.join(theirs.map(({ cell }) => cell))})
      ON ${allEqual(await comparedCells(key, ours), await comparedCells(key, theirs))}`;
  });
  return unionAll(await Promise.all(joins));
}

/** The places, below `count`, that no row of `places` has in its column `entry`. */
export async function unusedAmong(count: number, places: Sql, context: Pick<Context, 'db'>): Promise<number[]> {
  const found = await context.db.rows<{ entry: number }>(
    sql`SELECT DISTINCT CAST(entry AS INTEGER) AS entry FROM (${places})`,
  );
  const used = new Set(found.map(({ entry }) => entry));
  return Array.from({ length: count }, (_, i) => i).filter((i) => !used.has(i));
}
