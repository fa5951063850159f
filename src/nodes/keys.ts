import { type Sql, sql } from '../database/sql';
import { isNull } from '../expression/cells';
import type { Column } from '../expression/column';
import { namedValues } from './message';

export const hasNullPart = (key: readonly Column[]): Sql =>
  sql`(${sql.join(
    key.map((part) => sql`(${isNull(part)})`),
    ' OR ',
  )})`;

export const cellsOf = (columns: readonly Column[]): Sql[] => columns.map(({ cell }) => cell);

/** `ID "7"`, or `a "1" and b "x"`. */
export const shownKey = (key: readonly Column[]): Sql => namedValues(key, ' ');

/** Whether `parts` are a row of `others`, a query with as many columns. */
export function isAmong(parts: readonly Sql[], others: Sql): Sql {
  const other = (i: number): Sql => sql.raw(`other${i}`);
  const equal = sql.join(
    parts.map((part, i) => sql`${other(i)} = ${part}`),
    ' AND ',
  );
  return sql`EXISTS (SELECT 1 FROM (${others}) AS others (${sql.join(parts.map((_, i) => other(i)))}) WHERE ${equal})`;
}

/**
 * The rows that share their key with another, each with `place` (from 1, by `order`) and `other` (a twin's row number).
 * Hashes find the few candidates quickly; the keys themselves then decide.
 */
export function repeatedRows(rows: Sql, key: readonly Column[], parts: readonly Sql[], order: Sql): Sql {
  const list = sql.join(parts);
  const repeatedHashes = sql`SELECT hash(${list}) FROM (${rows}) GROUP BY ALL HAVING count(*) > 1`;
  return sql`
    SELECT *, row_number() OVER copies AS place,
      CASE WHEN row_number() OVER copies = 1 THEN lead(n) OVER copies ELSE first_value(n) OVER copies END AS other
    FROM (SELECT * FROM (${rows}) WHERE hash(${list}) IN (${repeatedHashes})) WHERE NOT ${hasNullPart(key)}
    WINDOW copies AS (PARTITION BY ${list} ORDER BY ${order}) QUALIFY other IS NOT NULL`;
}
