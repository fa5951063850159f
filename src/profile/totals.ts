import { sql } from '../database/sql';
import { DECIMAL } from '../expression/formats/number-reader';
import { SPACE } from '../patterns/pieces';
import { average, quotient, withoutTrailingZeros } from './figures';
import type { ColumnProfile } from './types';
import type { ReadColumn, DistinctValues } from './values';

const DECIMALS = 18;
const MOST_DECIMAL_DIGITS = 38;
const UNIT = 10n ** BigInt(DECIMALS);

/** A column's sums and extremes. Those of numbers are NULL in any other column. */
export interface Totals {
  filled: number;
  distinct: number;
  shortest: number;
  longest: number;
  characters: number;
  maxTrimmed: number;
  /** The rows that are of the column's type. */
  fitting: number;
  hasTime: boolean | null;
  largest: number | null;
  decimals: number | null;
  /** Terms of the sum, as `VALUE*ROWS` with spaces between. */
  terms: string;
}

/** For each column that has a value. Large numbers would overflow the database's sum, so their parts go apart. */
export async function totalsOf(values: DistinctValues): Promise<(Totals | undefined)[]> {
  const trimmed = sql`CASE WHEN is_spaced THEN regexp_replace(v, ${`^${SPACE}+|${SPACE}+$`}, '', 'g') ELSE v END`;
  const found = await values.ask<Totals>(sql`
    SELECT i, sum(n)::DOUBLE AS filled, count(*)::DOUBLE AS "distinct", min(length(v))::DOUBLE AS shortest,
      max(length(v))::DOUBLE AS longest, sum(length(v) * n)::DOUBLE AS characters, max(length(${trimmed}))::DOUBLE AS "maxTrimmed",
      coalesce(sum(n) FILTER (place IS NOT NULL), 0)::DOUBLE AS fitting, bool_or(place % 86400 <> 0) AS "hasTime",
      max(abs(place)) AS largest,
      max(CASE WHEN NOT contains(plain, '.') THEN 0 WHEN strlen(plain) > 19 THEN strlen(rtrim(split_part(plain, '.', 2), '0'))
        ELSE strlen(plain) - strpos(plain, '.') END)::DOUBLE AS decimals,
      concat_ws(' ', sum(CASE WHEN abs(place) < 1e9 THEN x * n ELSE (x - trunc(x)) * n END),
        sum(CASE WHEN abs(place) >= 1e9 THEN trunc(x)::HUGEINT * n END),
        string_agg(CASE WHEN x IS NULL THEN plain || '*' || n END, ' ')) AS terms
    FROM (SELECT *, TRY_CAST(plain AS ${DECIMAL}) AS x FROM ${values.table}) GROUP BY i`);
  return found.map(([totals]) => totals);
}

function unitsOf(term: string): bigint {
  const [number = '', rows = '1'] = term.split('*');
  const [whole = '', part = ''] = number.split('.');
  return BigInt(whole + part.padEnd(DECIMALS, '0').slice(0, DECIMALS)) * BigInt(rows);
}

export function sumAndAverage(
  { reading }: ReadColumn,
  { terms, fitting }: Totals,
): Pick<ColumnProfile, 'sum' | 'average'> {
  if (terms === '') return {};
  const units = terms.split(' ').reduce((sum, term) => sum + unitsOf(term), 0n);
  return {
    sum: withoutTrailingZeros(quotient(units, UNIT, DECIMALS)),
    average: average(units, BigInt(fitting) * UNIT, reading.unit === '%' ? 4 : 2),
  };
}

export function sqlTypeOf({ type }: ReadColumn, totals?: Totals): string {
  if (type.kind === 'text') return `VARCHAR(${totals?.longest ?? 0})`;
  if (type.kind === 'date') return totals?.hasTime ? 'TIMESTAMP' : 'DATE';
  const [largest, decimals] = [totals?.largest ?? 0, totals?.decimals ?? 0];
  if (decimals === 0 && largest < 2 ** 63) return largest < 2 ** 31 ? 'INTEGER' : 'BIGINT';
  const digits = String(BigInt(Math.floor(largest))).length + decimals;
  return digits > MOST_DECIMAL_DIGITS ? 'DOUBLE' : `DECIMAL(${digits},${decimals})`;
}
