import { sql } from '../database/sql';
import { LAST_PLACE, placeOfEdge } from '../run/inspection/focus';
import { withoutTrailingZeros } from './figures';
import type { Bar, Spread } from './types';
import { byColumn, type DistinctValues } from './values';

type Quantiles = Spread['quantiles'];

export const SHARES: Record<keyof Quantiles, number> = {
  min: 0,
  p1: 1,
  p5: 5,
  p25: 25,
  median: 50,
  p75: 75,
  p95: 95,
  p99: 99,
  max: 100,
};
const MOST_BARS = 24;
const DAY = 86_400_000;
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000];

/** The least of 1, 2, 5, 10, 20 and so on that is at least `size`. */
export function roundStep(size: number): number {
  const power = Number(`1e${Math.floor(Math.log10(size))}`);
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

/** Without the noise that binary fractions leave. */
export const tidy = (number: number): number => Number(number.toPrecision(15));

/** The multiples of `step` from the last at or below `low` to the first above `high`. */
function multiples(low: number, high: number, step: number): number[] {
  const first = Math.floor(tidy(low / step));
  return Array.from({ length: Math.floor(tidy(high / step)) - first + 2 }, (_, i) => tidy((first + i) * step));
}

function numberEdges(low: number, high: number, isWhole: boolean): string[] {
  const least = Math.max(isWhole ? 1 : 0, (high - low) / MOST_BARS, Math.abs(high) / 1e12);
  return multiples(low, high, roundStep(least || 1)).map(String);
}

function dateEdges(low: number, high: number): string[] {
  const days = (high - low) / DAY / MOST_BARS;
  const monthOf = (time: number): number => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth();
  const times =
    days <= 10
      ? multiples(low / DAY, high / DAY, roundStep(Math.max(1, days))).map((day) => day * DAY)
      : multiples(monthOf(low), monthOf(high), MONTH_STEPS.find((step) => step * 30 >= days) ?? 6000).map((month) =>
          new Date(0).setUTCFullYear(0, month, 1),
        );
  return times.map((time) => new Date(time).toISOString().replace(/^\+0*/, '').replace(/T.*/, ''));
}

function edgesOf(quantiles: Quantiles, isDate: boolean, isWhole: boolean): string[] {
  const at = (key: keyof Quantiles): number =>
    isDate
      ? Date.parse(`${quantiles[key].slice(0, 10)}T00:00Z`)
      : Math.max(-LAST_PLACE, Math.min(LAST_PLACE, Number(quantiles[key])));
  const reach = at('p95') - at('p5') || Infinity;
  const low = at('min') < at('p5') - reach ? at('p5') - reach / 4 : at('min');
  const high = at('max') > at('p95') + reach ? at('p95') + reach / 4 : at('max');
  return isDate ? dateEdges(low, high) : numberEdges(low, high, isWhole);
}

/** "+07.50" as 7.5, and ".5" as 0.5. */
const shortest = (plain: string): string =>
  withoutTrailingZeros(plain.replace(/^\+?(-?)/, (_, sign: string) => `${sign}0`).replace(/^(-?)0+(?=\d)/, '$1'));

/**
 * By nearest rank, so each is a value of the column. One running sum goes through all the columns' sorted values, which
 * is several times as fast as a window for each; `before` takes the earlier columns' part off again. The values
 * at which it passes a whole percent are fetched.
 */
async function quantilesOf(values: DistinctValues): Promise<(Quantiles | undefined)[]> {
  const placed = sql`SELECT i, n, plain, place FROM ${values.table} WHERE place IS NOT NULL`;
  const found = await values.ask<{ plain: string | null; moment: string | null; upto: number; total: number }>(sql`
    SELECT i, plain, CASE WHEN plain IS NULL THEN make_timestamp(floor(place)::BIGINT * 1000000)::VARCHAR END AS moment,
      upto::DOUBLE AS upto, total::DOUBLE AS total
    FROM (SELECT *, running - before AS upto
      FROM (SELECT *, sum(n) OVER (ROWS UNBOUNDED PRECEDING)::BIGINT AS running FROM (${placed} ORDER BY i, ${values.byPlace}))
      JOIN (SELECT i, sum(n)::BIGINT AS total, (sum(sum(n)) OVER (ORDER BY i) - sum(n))::BIGINT AS before
        FROM (${placed}) GROUP BY i) USING (i))
    WHERE upto = n OR (upto - n) * 100 // total < upto * 100 // total ORDER BY i, upto`);
  return found.map((steps) => {
    if (steps.length === 0) return undefined;
    const entries = Object.entries(SHARES).map(([key, share]) => {
      const { plain, moment } = steps.find(({ upto, total }) => upto * 100 >= total * share) ?? {};
      return [key, plain ? shortest(plain) : moment?.replace(' 00:00:00', '')];
    });
    return Object.fromEntries(entries) as Quantiles;
  });
}

/** The spread of each number and date column. `isWhole` says whether a column has whole numbers only. */
export async function spreadsOf(
  values: DistinctValues,
  isWhole: (i: number) => boolean,
): Promise<(Spread | undefined)[]> {
  if (values.columns.every(({ type }) => type.kind === 'text')) return [];
  const allQuantiles = await quantilesOf(values);
  const allEdges = values.columns.map(({ type }, i) => {
    const quantiles = allQuantiles[i];
    return quantiles ? edgesOf(quantiles, type.kind === 'date', isWhole(i)) : [];
  });
  const barOf = values.columns.map(({ reading }, i) => {
    const tests = (allEdges[i] ?? []).map((edge, bar) => sql`WHEN place < ${placeOfEdge(edge, reading)} THEN ${bar}`);
    return tests.length > 0 ? sql`CASE ${sql.join(tests, ' ')} ELSE ${tests.length} END` : undefined;
  });
  const counts = await values.ask<{ bar: number; rows: number }>(sql`
    SELECT i, ${byColumn(barOf, sql`0`)} AS bar, sum(n)::DOUBLE AS rows FROM ${values.table} WHERE place IS NOT NULL GROUP BY ALL`);
  return allQuantiles.map((quantiles, i) => {
    const edges = allEdges[i] ?? [];
    const barAt = (at: number): Bar => ({
      from: edges[at - 1],
      to: edges[at],
      rows: counts[i]?.find(({ bar }) => bar === at)?.rows ?? 0,
    });
    const [below, above] = [barAt(0), barAt(edges.length)].map((bar) => (bar.rows > 0 ? bar : undefined));
    return quantiles && { quantiles, below, above, bars: edges.slice(1).map((_, at) => barAt(at + 1)) };
  });
}
