import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { asNumber, isNull } from '../expression/cells';
import { type Column, sameName } from '../expression/column';
import { field } from './field';
import { namedValues } from './message';

export const hasNullPart = (key: readonly Column[]): Sql =>
  sql`(${sql.join(
    key.map((part) => sql`(${isNull(part)})`),
    ' OR ',
  )})`;

export const cellsOf = (columns: readonly Column[]): Sql[] => columns.map(({ cell }) => cell);

export const numbersField = field(z.array(z.string()), {
  label: 'Compared as numbers',
  help: 'The columns of the key in which 7, 007 and 7.0 are the same. The others are compared as text.',
  editor: 'columns',
  section: 'more',
});

/** Which parts of a key are compared as numbers. */
export const numberParts = (key: readonly Column[], numbers: readonly string[] = []): boolean[] =>
  key.map(({ name }) => numbers.some((number) => sameName(number, name)));

/** A key's cells as they are compared: a part that is a number has one spelling, and any other keeps its own. */
export function comparedCells(key: readonly Column[], isNumber: readonly boolean[]): Promise<Sql[]> {
  const compared = async (part: Column, i: number): Promise<Sql> =>
    isNumber[i]
      ? sql`COALESCE(CAST(${asNumber(part.cell, await part.decimalMark())} AS VARCHAR), ${part.cell})`
      : part.cell;
  return Promise.all(key.map(compared));
}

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
 * A test that the rows which share `parts` with another pass, and few others do. Sorting short hashes takes a third of
 * the time of grouping them.
 */
export function mayRepeat(parts: readonly Sql[], rows: Sql): Sql {
  const hash = sql`(hash(${sql.join(parts)}) >> 32)::UINTEGER`;
  return sql`${hash} IN (SELECT h FROM (SELECT ${hash} AS h FROM (${rows})) QUALIFY h = lag(h) OVER (ORDER BY h))`;
}

/**
 * The rows that share their key with another, each with `place` (from 1, by `order`) and `other` (a twin's row number).
 */
export function repeatedRows(
  rows: Sql,
  key: readonly Column[],
  parts: readonly Sql[],
  order: Sql,
  isPortable?: boolean,
): Sql {
  const list = sql.join(parts);
  // On a cluster, one machine would have to sort all the hashes.
  const candidates = isPortable ? rows : sql`SELECT * FROM (${rows}) WHERE ${mayRepeat(parts, rows)}`;
  return sql`
    SELECT *, row_number() OVER copies AS place,
      CASE WHEN row_number() OVER copies = 1 THEN lead(n) OVER copies ELSE first_value(n) OVER copies END AS other
    FROM (${candidates}) WHERE NOT ${hasNullPart(key)}
    WINDOW copies AS (PARTITION BY ${list} ORDER BY ${order}) QUALIFY other IS NOT NULL`;
}
