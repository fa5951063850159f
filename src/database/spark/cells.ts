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

/** A value of a column of Spark's `type` as a cell: the text that it has when Sluice itself reads a Parquet file. */
export function cellOf(column: string, type: string): string {
  if (/^(double|float)$/.test(type)) return floating(column);
  if (/^(array|map|struct|variant)/.test(type)) return `to_json(${column}, map('ignoreNullFields', 'false'))`;
  const spelled =
    type === 'binary'
      ? once(column, (v) => `coalesce(try_validate_utf8(${text(v)}), '0x' || lower(hex(${v})))`)
      : text(column);
  // A collation of the column's own would change what is equal.
  return `nullif(${type.includes('collate') ? `${spelled} COLLATE UTF8_BINARY` : spelled}, '')`;
}

export const hasDecimals = (type: string): boolean => /^(double|float|decimal)/.test(type);
