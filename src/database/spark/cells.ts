import { once } from './terms';

const text = (value: string): string => `try_cast(${value} AS STRING)`;

/** As JavaScript writes it: 5 for 5.0, and an exponent only for the very small and the very large. */
function floating(value: string): string {
  const plain = (type: string): string => text(`CAST(${text(value)} AS ${type})`);
  const exponent = String.raw`regexp_replace(regexp_replace(${text(value)}, r'(\.0)?E', 'e'), r'e(?=\d)', 'e+')`;
  const digits = `if(abs(${value}) < 1, ${plain('DECIMAL(38,30)')}, ${plain('DECIMAL(38,17)')})`;
  const isPlain = `${value} = 0 OR abs(${value}) >= 1e-6 AND abs(${value}) < 1e21`;
  return String.raw`if(${isPlain}, regexp_replace(${digits}, r'\.?0*$', ''), ${exponent})`;
}

/** Spark's own format would cut a time to milliseconds. */
const TIME = `'yyyy-MM-dd HH:mm:ss.SSSSSS'`;
const json = (value: string): string =>
  `to_json(${value}, map('ignoreNullFields', 'false', 'timestampFormat', ${TIME}, 'timestampNTZFormat', ${TIME}))`;
const bytes = (value: string): string => `coalesce(try_validate_utf8(${text(value)}), '0x' || lower(hex(${value})))`;

const FLOATING = /^(double|float)$/;
const NESTED = /^(array|map|struct|variant)/;

/** A value of a column of Spark's `type` as a cell: the text that it has when Sluice itself reads a Parquet file. */
export function cellOf(column: string, type: string, mark = '.'): string {
  if (mark === ',' && hasDecimals(type)) return `replace(${cellOf(column, type)}, '.', ',')`;
  if (FLOATING.test(type)) return floating(column);
  if (NESTED.test(type)) return json(column);
  const spelled = type === 'binary' ? once(column, bytes) : text(column);
  // A collation of the column's own would change what is equal.
  return `nullif(${type.includes('collate') ? `${spelled} COLLATE UTF8_BINARY` : spelled}, '')`;
}

/** `cellOf` for a script, which learns a column's type only when it runs. A function cannot take a value of any type. */
export const CELL_FUNCTION = `CREATE OR REPLACE TEMPORARY FUNCTION as_cell(kind STRING, plain STRING, listed STRING) RETURNS STRING RETURN CASE
  WHEN kind RLIKE '${FLOATING.source}' THEN ${floating('try_cast(plain AS DOUBLE)')}
  WHEN kind RLIKE '${NESTED.source}' THEN nullif(substr(listed, 2, length(listed) - 2), 'null')
  WHEN kind = 'binary' THEN nullif(${bytes('plain')}, '')
  ELSE nullif(plain, '') END`;

export const cellOfAnyType = (column: string): string =>
  `as_cell(typeof(${column}), ${text(column)}, ${json(`array(${column})`)})`;

export const hasDecimals = (type: string): boolean => /^(double|float|decimal)/.test(type);
