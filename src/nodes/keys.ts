import * as z from 'zod';
import { type Sql, sql } from '../database/sql';
import { asNumber, caseless, isNull } from '../expression/cells';
import { type Column, findColumn, sameName } from '../expression/column';
import { field, toggleField } from './field';
import { namedValues } from './message';
import type { Context } from './rows';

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

export const ignoreCaseField = toggleField({ label: 'Ignore case', help: 'Whether "ab" and "AB" are the same key.' });

/** What tells rows apart: some columns, and how each is compared. */
export type Key = readonly { name: string; isNumber?: boolean; ignoresCase?: boolean }[];

export const keyOf = (node: { columns?: string[]; numbers?: string[]; ignoreCase?: boolean }): Key =>
  (node.columns ?? []).map((name) => ({
    name,
    isNumber: node.numbers?.some((number) => sameName(number, name)),
    ignoresCase: node.ignoreCase,
  }));

export const hasPart = (key: Key, name: string): boolean => key.some((part) => sameName(part.name, name));

/** These columns as a key. Those that make up one of `keys` compare as in the first such, and the others exactly. */
export function keyOver(names: readonly string[], keys: readonly Key[]): Key {
  const parts = keys.filter((key) => key.every((part) => names.some((name) => sameName(name, part.name)))).flat();
  return names.map((name) => ({ ...parts.find((part) => sameName(part.name, name)), name }));
}

/** The key's columns among `columns`. It refuses where one is not there. */
export const columnsOfKey = (key: Key, columns: readonly Column[]): Column[] =>
  key.map(({ name }) => findColumn(columns, name));

/** The same, but nothing where one is not there, or there is no key. */
export function presentColumns(key: Key, columns: readonly Column[]): Column[] | undefined {
  const found = key.flatMap(({ name }) => columns.find((column) => sameName(column.name, name)) ?? []);
  return found.length > 0 && found.length === key.length ? found : undefined;
}

/** The cells of `columns`, one for each part of the key, spelled so that two are equal where the key says so. */
export function comparedCells(key: Key, columns: readonly Column[]): Promise<Sql[]> {
  return Promise.all(
    columns.map(async (column, i) => {
      const { cell } = column;
      const number = key[i]?.isNumber && asNumber(cell, await column.numberStyle());
      const text = number ? sql`COALESCE(CAST(${number} AS VARCHAR), ${cell})` : cell;
      return key[i]?.ignoresCase ? caseless(text) : text;
    }),
  );
}

/** A query for the compared key of each of `rows` in which it is filled. */
export const filledKeys = async (key: Key, columns: readonly Column[], rows: Sql): Promise<Sql> =>
  sql`SELECT ${sql.join(await comparedCells(key, columns))} FROM (${rows}) WHERE NOT ${hasNullPart(columns)}`;

/** `ID "7"`, or `a "1" and b "x"`. */
export const shownKey = (key: readonly Column[]): Sql => namedValues(key, ' ');

/** Equal for two rows only if their cells are. One text is far quicker to plan and to compare than many. */
export const rowText = (cells: readonly Sql[]): Sql => sql`concat(${sql.join(cells, ", '\u001F\u001E', ")})`;

export const allEqual = (ours: readonly Sql[], theirs: readonly Sql[]): Sql =>
  sql.join(
    ours.map((cell, i) => sql`${cell} = ${theirs[i] ?? null}`),
    ' AND ',
  );

/** Whether `parts` are a row of `others`, a query with as many columns. */
export function isAmong(parts: readonly Sql[], others: Sql): Sql {
  const theirs = parts.map((_, i) => sql.raw(`other${i}`));
  return sql`EXISTS (SELECT 1 FROM (${others}) AS others (${sql.join(theirs)}) WHERE ${allEqual(theirs, parts)})`;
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
  context: Pick<Context, 'shortcut'>,
): Sql {
  const list = sql.join(parts);
  // On a cluster, one machine would have to sort all the hashes.
  const candidates = context.shortcut(sql`SELECT * FROM (${rows}) WHERE ${mayRepeat(parts, rows)}`) ?? rows;
  return sql`
    SELECT *, row_number() OVER copies AS place,
      CASE WHEN row_number() OVER copies = 1 THEN lead(n) OVER copies ELSE first_value(n) OVER copies END AS other
    FROM (${candidates}) WHERE NOT ${hasNullPart(key)}
    WINDOW copies AS (PARTITION BY ${list} ORDER BY ${order}) QUALIFY other IS NOT NULL`;
}
