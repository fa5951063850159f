// A cell as the text that a database reads back as the very same value.
import type { TableColumnType } from '../../connectors/link';
import { type Sql, sql } from '../../database/sql';
import { counted, listed } from '../../errors/wording';
import { isNull, withoutMarkers } from '../../expression/cells';
import type { Column } from '../../expression/column';
import { letting } from '../../expression/emit/bindings';
import { dateOfColumn } from '../../expression/formats/date-reader';
import { exactNumber } from '../../expression/formats/number-reader';
import { inStyle } from '../../expression/formats/number-signs';

const [YES, NO] = [
  ['true', 't', 'yes', 'y', '1'],
  ['false', 'f', 'no', 'n', '0'],
];

const where = (test: Sql, value: Sql): Sql => sql`CASE WHEN ${test} THEN ${value} END`;

const flagOf = (cell: Sql): Sql =>
  sql`CASE WHEN regexp_full_match(${cell}, ${`(?i) *(${YES.join('|')}) *`}) THEN '1' WHEN regexp_full_match(${cell}, ${`(?i) *(${NO.join('|')}) *`}) THEN '0' END`;

/** The number in its one spelling, where that `fits`. */
async function numberOf(column: Column, fits: (number: Sql) => Sql): Promise<Sql> {
  return letting('x', inStyle(column.cell, await column.numberStyle(), exactNumber), (x) => where(fits(x), x));
}

function fitsDecimal(number: Sql, digits?: number, decimals = 0): Sql {
  if (digits === undefined) return sql`true`;
  const [whole, part] = [sql`ltrim(split_part(${number}, '.', 1), '-0')`, sql`split_part(${number}, '.', 2)`];
  const scale = sql`CASE WHEN ${part} <> '' THEN length(${part}) ELSE length(rtrim(${whole}, '0')) - length(${whole}) END`;
  const size = sql`CASE WHEN ${whole} <> '' THEN length(${whole}) ELSE length(ltrim(${part}, '0')) - length(${part}) END`;
  return sql`${number} = '0' OR (${scale} <= ${decimals} AND ${size} <= ${digits - decimals})`;
}

const hasMoreDecimals = (cell: Sql, decimals: number): Sql =>
  sql`regexp_matches(${cell}, ${String.raw`:\d\d[.,]\d{${decimals}}0*[1-9]`})`;

const orEndless = (cell: Sql, number: Sql): Sql =>
  sql`coalesce(${number}, ${where(sql`regexp_full_match(${cell}, 'NaN|-?Infinity')`, cell)})`;

/** NULL where the cell does not fit. */
async function valueOf(column: Column, type: TableColumnType): Promise<Sql> {
  const { cell } = column;
  switch (type.kind) {
    case 'whole': {
      const isWithin = (x: Sql): Sql =>
        sql`NOT contains(${x}, '.') AND TRY_CAST(${x} AS HUGEINT) BETWEEN ${type.least}::HUGEINT AND ${type.most}::HUGEINT`;
      const number = await numberOf(column, isWithin);
      return type.isFlag ? sql`coalesce(${number}, ${flagOf(cell)})` : number;
    }
    case 'decimal': {
      const number = await numberOf(column, (x) => fitsDecimal(x, type.digits, type.decimals));
      return type.digits === undefined ? orEndless(cell, number) : number;
    }
    case 'float': {
      const stored = (x: Sql): Sql => sql`TRY_CAST(${x} AS ${sql.raw(type.isSingle ? 'FLOAT' : 'DOUBLE')})::VARCHAR`;
      const isKept = (x: Sql): Sql => sql`${letting('f', stored(x), (text) => exactNumber(text, '.'))} = ${x}`;
      return orEndless(cell, await numberOf(column, isKept));
    }
    case 'date':
      return letting('m', dateOfColumn(cell, await column.dateReading()), (moment) =>
        where(sql`${moment} = ${moment}::DATE`, sql`${moment}::DATE::VARCHAR`),
      );
    case 'moment': {
      const moment = dateOfColumn(cell, await column.dateReading());
      return where(sql`NOT ${hasMoreDecimals(cell, type.decimals)}`, sql`${moment}::VARCHAR`);
    }
    case 'time':
      return where(sql`contains(${cell}, ':') AND NOT ${hasMoreDecimals(cell, type.decimals)}`, sql`trim(${cell})`);
    case 'boolean':
      return flagOf(cell);
    case 'list': {
      const chosen = type.takesSeveral ? sql`string_split(${cell}, ',')` : sql`[${cell}]`;
      return where(sql`list_has_all([${sql.join(type.values)}]::VARCHAR[], ${chosen})`, cell);
    }
    case 'bytes':
      return sql`CASE WHEN regexp_full_match(${cell}, '0x([0-9a-fA-F]{2})+') THEN lower(${cell}[3:]) ELSE lower(hex(${cell})) END`;
    case 'text':
    case 'other': {
      const isShort = 'length' in type && type.length !== undefined ? sql`length(${cell}) <= ${type.length}` : true;
      return where(sql`${isShort} AND NOT contains(${cell}, chr(0))`, cell);
    }
  }
}

/** NULL for an empty cell, and '' for one that does not fit. A text keeps its white space. */
export async function converted(column: Column, type: TableColumnType): Promise<Sql> {
  const isEmpty = type.kind === 'text' ? sql`coalesce(${withoutMarkers(column)}, '') = ''` : isNull(column);
  return sql`CASE WHEN NOT (${isEmpty}) THEN coalesce(${await valueOf(column, type)}, '') END`;
}

const secondsIn = (decimals: number): string =>
  decimals === 0 ? 'in whole seconds' : `with at most ${counted(decimals, 'decimal')} of a second`;

/** What follows "must be". */
export function typeInWords(type: TableColumnType): string {
  switch (type.kind) {
    case 'whole':
      return `${type.isFlag ? 'true, false or ' : ''}a whole number from ${type.least} to ${type.most}`;
    case 'decimal': {
      const { digits, decimals = 0 } = type;
      if (digits === undefined) return 'a number';
      if (decimals < 0) return `a multiple of ${10 ** -decimals} with at most ${digits - decimals} digits`;
      return `a number with at most ${counted(Math.max(0, digits - decimals), 'digit')} before the point and ${decimals} after it`;
    }
    case 'float':
      return `a number that a floating point holds exactly, of about ${type.isSingle ? 6 : 15} digits`;
    case 'date':
      return 'a date without a time';
    case 'moment':
      return `a date and time, ${secondsIn(type.decimals)}`;
    case 'time':
      return `a time, ${secondsIn(type.decimals)}`;
    case 'boolean':
      return 'true or false';
    case 'list':
      return `one ${type.takesSeveral ? 'or more ' : ''}of ${listed(type.values, 'or', 12)}`;
    case 'text':
    case 'bytes':
    case 'other':
      return 'length' in type && type.length !== undefined
        ? `a text of at most ${counted(type.length, 'character')}`
        : 'free of the character NUL';
  }
}
