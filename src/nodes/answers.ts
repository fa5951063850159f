import { pMapIterable } from 'p-map';
import { oneRow } from '../database/database';
import { type Sql, sql } from '../database/sql';
import { cellsOf } from './keys';
import { rowNumber } from './origins';
import { cellAt, type Context, type Rows } from './rows';

/** A row on its way out of the database. */
export interface Asked {
  key: string;
  /** The row's number. */
  n: string;
  values: string[];
}

const [PAGE_ROWS, ROWS_AT_ONCE] = [16_384, 1024];

export const answerAt = (index: number): Sql => sql.raw(`a${index}`);
export const askedAt = (index: number): Sql => sql.raw(`v${index}`);

/** `cells` as v0, v1, ..., with '' for NULL. */
export const asAsked = (cells: readonly Sql[]): Sql[] =>
  cells.map((cell, i) => sql`coalesce(${cell}, '') AS ${askedAt(i)}`);

/** A FROM clause for each page of a stored table. Each page waits for the database, so Cancel is heard. */
export async function pagesOf(table: Sql, context: Context): Promise<Sql[]> {
  const pages = Math.ceil((await context.count(sql`FROM ${table}`)) / PAGE_ROWS);
  return Array.from(
    { length: pages },
    (_, i) => sql`FROM ${table} WHERE rowid >= ${i * PAGE_ROWS} AND rowid < ${(i + 1) * PAGE_ROWS}`,
  );
}

/**
 * Some cells of a stored table, in no set order. A page comes as one text, which is far quicker to fetch than its
 * cells, and is cut up a little at a time, which spares the garbage collector. The database makes the next page
 * meanwhile.
 */
export async function* textRowsOf(table: Sql, cells: readonly Sql[], context: Context): AsyncGenerator<string[][]> {
  const escaped = cells.map((cell) => sql`replace(replace(${cell}::VARCHAR, '%', '%25'), chr(10), '%0A'), chr(10)`);
  const textOf = (from: Sql): Promise<{ text: string }> =>
    oneRow(context.db, sql`SELECT string_agg(concat(${sql.join(escaped)}), '') AS text ${from}`);
  for await (const { text } of pMapIterable(await pagesOf(table, context), textOf, { concurrency: 2 })) {
    let at = 0;
    const nextCell = (): string => {
      const cell = text.slice(at, (at = text.indexOf('\n', at) + 1) - 1);
      return cell.includes('%') ? cell.replaceAll(/%25|%0A/g, decodeURIComponent) : cell;
    };
    while (at < text.length) {
      const rows: string[][] = [];
      while (at < text.length && rows.length < ROWS_AT_ONCE) rows.push(cells.map(nextCell));
      yield rows;
    }
  }
}

/** Some cells of every row, `size` rows at a time. */
export async function* batchesOf(
  rows: Rows,
  cells: readonly Sql[],
  size: number,
  context: Context,
): AsyncGenerator<Asked[]> {
  const listed = sql.join([sql`k::VARCHAR AS key`, sql`${rowNumber()}::VARCHAR AS n`, ...asAsked(cells)]);
  const batch: Asked[] = [];
  for (const from of await pagesOf(await context.table(sql`SELECT ${listed} FROM (${rows.query})`), context)) {
    for (const row of await context.db.rows<Record<string, string>>(from)) {
      const values = cells.map((_, i) => row[`v${i}`] ?? '');
      if (batch.push({ key: row.key ?? '', n: row.n ?? '', values }) === size) yield batch.splice(0);
    }
  }
  if (batch.length > 0) yield batch;
}

/** Stores lines of a key and `width` answers, as `SELECT owner, place, a0, a1, ...`. See `Context.stored` for `key`. */
export async function storedAnswers(
  width: number,
  lines: () => AsyncIterable<string[][]>,
  context: Context,
  key?: string,
): Promise<Sql> {
  const answers = Array.from({ length: width }, (_, i) => sql`${cellAt(i + 1)} AS ${answerAt(i)}`);
  const stored = await context.stored(width + 1, lines, key);
  return sql`SELECT c0::BIGINT AS owner, k AS place, ${sql.join(answers)} FROM (${stored})`;
}

/** What a node has instead of answers while it may not call. */
export function noAnswers(width: number): Sql {
  const answers = Array.from({ length: width }, (_, i) => sql`NULL::VARCHAR AS ${answerAt(i)}`);
  return sql`SELECT 0::BIGINT AS owner, 0::BIGINT AS place, ${sql.join(answers)} LIMIT 0`;
}

/**
 * Each row as it came in, once for each of its answers, and with that answer's a0, a1, ... in its query.
 * `owner` is the key that it had; it keeps that key unless answers can multiply it.
 */
export async function withAnswers(
  rows: Rows,
  answers: Sql,
  { multiplies = false, on = sql`owner = k` },
  context: Context,
): Promise<Rows> {
  const table = await context.table(sql`
    SELECT ${sql.join([sql`k AS owner`, sql`n`, ...cellsOf(rows.columns)])}, answers.* EXCLUDE (owner, place)
    FROM (${rows.query}) JOIN (${answers}) AS answers ON ${on} ORDER BY ${multiplies ? sql`k, place` : sql`k`}`);
  const query = sql`SELECT ${multiplies ? sql`rowid` : sql`owner`} AS k, * FROM ${table}`;
  const count = await context.count(query);
  if (!multiplies) return { ...rows, query, count };
  const dropped = rows.dropped && {
    ...rows.dropped,
    query: sql`SELECT later.k, earlier.* EXCLUDE (k) FROM (${query}) AS later JOIN (${rows.dropped.query}) AS earlier ON earlier.k = owner`,
  };
  return { ...rows, query, count, keyLimit: count, dropped };
}

/** A select list of a wire: the key, the row number and these cells. */
export const wireOf = (cells: readonly Sql[]): Sql =>
  sql.join([sql`k`, sql`n`, ...cells.map((cell, i) => sql`${cell} AS ${cellAt(i)}`)]);
