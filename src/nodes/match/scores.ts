// Scores the pairs of rows that may be duplicates. Nothing here depends on the rows' order or on the number of threads:
// records are numbered in sorted order, samples go by hashes, and the database adds up only whole numbers.
import { type Sql, sql } from '../../database/sql';
import type { Context } from '../rows';
import { candidatesOf } from './candidates';
import { chancesIn, withSurprise } from './chance';
import { compared } from './comparison';
import { LEVEL, levelsIn, VERY_LIKELY } from './levels';
import { fitted, type Model } from './model';
import { at, eachPlace, type MatchRecords, recordsOf } from './records';
import { Scratch } from './scratch';

export interface Scores {
  /** `k, rec` for each row that has anything to compare. */
  ofRows: Sql;
  /** `a, b, bits, score, clashes, is_barred, levels` for each compared pair of records. A barred pair is never in one group. `levels` has a digit, or a dash, for each column. */
  pairs: Sql;
  /** Whether even two usual rows that agree in every column would not be very likely one thing. */
  areColumnsTooFew: boolean;
}

/** The highest score of a pair that differs by more than spelling, as two people of one household do. */
const CLASHING = 0.98;
/** Where fewer of the pairs that differ in one way are duplicates, a row with no first name must not join two that do. */
const RELATIVES = 0.1;
const PAIRS_AT_ONCE = 50_000;
const MOST_PATTERNS = 50_000;

async function modelOf(pairs: Sql, records: MatchRecords, scratch: Scratch): Promise<Model> {
  const found = await scratch.rows<{ levels: string; way: string; surprise: number; pairs: number }>(sql`
    SELECT levels, way, (surprise // 2 / 2)::DOUBLE AS surprise, count(*)::INTEGER AS pairs FROM ${pairs} WHERE NOT is_vetoed
    GROUP BY 1, 2, 3 ORDER BY 4 DESC, 3 DESC, 1 LIMIT ${MOST_PATTERNS}`);
  return fitted(
    found.map((pattern) => ({ ...pattern, levels: levelsIn(pattern.levels) })),
    records,
  );
}

function evidence({ prior, weights }: Model): Sql {
  const ofColumn = (i: number): Sql =>
    sql`coalesce([${sql.join(weights[i]!.map((bits) => Math.round(bits * 100)))}][${at('l', i)} + 1], 0)`;
  return sql`(${Math.round(prior * 100)} + surprise * 25 + ${eachPlace(weights.length, ofColumn, ' + ')})::INTEGER`;
}

async function score(rows: Sql, width: number, scratch: Scratch, context: Context): Promise<Scores> {
  const stage =
    (from: number, to: number, detail: string) =>
    (done: number): void =>
      context.advance(from + (to - from) * done, detail);
  context.advance(0, 'Tidying the values');
  const records = await recordsOf(rows, width, scratch);
  const candidates = await candidatesOf(records, scratch, stage(0.25, 0.7, 'Looking for similar rows'));
  const chances = await chancesIn(records, scratch);
  const levelled = (pairs: Sql): Sql => sql`
    SELECT *, concat(${eachPlace(width, (i) => sql`coalesce(${at('l', i)}::VARCHAR, '-')`)}) AS levels,
      concat(${eachPlace(width, (i) => sql`CASE WHEN ${at('l', i)} >= ${LEVEL.partly} THEN '1' ELSE '0' END`)}) AS way, contains(levels, ${String(LEVEL.numbered)}) AS is_vetoed
    FROM (${withSurprise(compared(pairs, records), records, chances)})`;
  const weighed = await scratch.sliced(candidates, PAIRS_AT_ONCE, levelled, stage(0.75, 0.95, 'Comparing them'));
  const model = await modelOf(weighed, records, scratch);
  const bits = evidence(model);
  const shares = [['', 1] as const, ...model.shares].map(([way, share]) => sql`(${way}, ${share}::DOUBLE)`);
  const pairs = await scratch.table(sql`
    SELECT a, b, ${bits} AS bits, clashes, is_vetoed OR coalesce(share < ${RELATIVES}, false) AS is_barred, levels,
      CASE WHEN is_vetoed THEN 0 ELSE least(floor(1000 * coalesce(share, 1) / (1 + pow(2, -bits / 100))) / 1000, CASE WHEN clashes THEN ${CLASHING} ELSE 0.999 END) END::DOUBLE AS score
    FROM ${weighed} LEFT JOIN (VALUES ${sql.join(shares)}) AS shares (way, share) USING (way)`);
  const twins = sql`SELECT rec AS a, rec AS b FROM ${records.table} ORDER BY hash(rec) LIMIT 200`;
  const [usual] = await scratch.rows<{ bits: number | null }>(
    sql`SELECT (median(${bits}) / 100)::DOUBLE AS bits FROM (${levelled(twins)})`,
  );
  const areColumnsTooFew = (usual?.bits ?? Infinity) < Math.log2(VERY_LIKELY / (1 - VERY_LIKELY));
  return { ofRows: records.ofRows, pairs, areColumnsTooFew };
}

/** `rows` is `SELECT k, v0, v1, ...`, normalised. The scores are kept, so a decision or another threshold costs little. */
export function scoresOf(rows: Sql, width: number, context: Context): Promise<Scores> {
  return context.cached(`scores ${rows.text}`, async () => {
    const scratch = new Scratch(context);
    try {
      const value = await score(rows, width, scratch, context);
      await scratch.dropAllBut(value.ofRows, value.pairs);
      return { value, drop: () => scratch.dropAllBut() };
    } catch (error) {
      await scratch.dropAllBut();
      throw error;
    }
  });
}
