// From scored pairs and a person's decisions to groups. Only numbers leave the database for this.
import { type Sql, sql } from '../../database/sql';
import { sameName } from '../../expression/column';
import { pagesOf } from '../answers';
import { rowsHolding } from '../holding';
import { type Key, keyOver } from '../keys';
import type { Context } from '../rows';
import type { MatchNode } from '.';
import type { Duplicates } from './duplicates';
import { THRESHOLDS, USUAL_THRESHOLD, VERY_LIKELY } from './levels';
import type { Pool } from './pool';
import type { Scores } from './scores';
import { type Barrier, type Link, RowSets } from './sets';

export interface Groups extends Pick<Duplicates, 'atThresholds' | 'surplus'> {
  /**
   * For each row in a group: `k`, `likely` and `sure` for its group and the very likely part of it, its best `score`, and the
   * group's weakest link as `link_a, link_b, link_score, link_levels`. A confirmed link scores 1.
   */
  query: Sql;
}

interface Member {
  k: number;
  rec: number | null;
  isEarlier: boolean;
  /** The sides of decisions that it is on, with commas between. Those of `same` come first. */
  sides: string;
}

/** `k, side` for each row that a decision names. One that names a column which is not there names no row. */
async function decidedRows(
  { same = [], different = [] }: MatchNode,
  pool: Pool,
  keys: readonly Key[],
  context: Context,
): Promise<Sql> {
  const isThere = (name: string): boolean => pool.columns.some((column) => sameName(column.name, name));
  const wanted = [...same, ...different]
    .flat()
    .flatMap((row, side) => (Object.keys(row).every(isThere) ? { cells: Object.entries(row), carried: [side] } : []));
  return wanted.length > 0
    ? rowsHolding(wanted, sql`side`, pool, (names) => keyOver(names, keys), context)
    : sql`SELECT 0::BIGINT AS k, 0 AS side LIMIT 0`;
}

/** The tables that grouping reads. The rows of one record that no decision tells apart are linked through the first, their `head`. */
async function inputsOf(
  decided: Sql,
  pool: Pool,
  { ofRows, pairs }: Scores,
  context: Context,
): Promise<Record<'members' | 'links' | 'clashes', Sql>> {
  const likely = sql`FROM ${pairs} WHERE score >= ${THRESHOLDS[0]}`;
  const members = await context.table(sql`
    SELECT k::DOUBLE AS k, rec, is_earlier AS "isEarlier", coalesce(sides, '') AS sides, min(k) OVER (PARTITION BY rec, sides)::DOUBLE AS head
    FROM (SELECT k, is_earlier FROM (${pool.query})) LEFT JOIN ${ofRows} USING (k)
    LEFT JOIN (SELECT k, string_agg(side, ',' ORDER BY side) AS sides FROM (${decided}) GROUP BY k) USING (k)
    WHERE sides IS NOT NULL OR rec IN (SELECT unnest([a, b]) ${likely}) ORDER BY rec, sides, k`);
  const heads = sql`(SELECT k, rec, rowid AS place FROM ${members} WHERE k = head)`;
  const links = await context.table(sql`
    SELECT x AS a, y AS b, score, levels FROM (
      SELECT x.k AS x, y.k AS y, score, levels, bits, x.place AS x_place, y.place AS y_place
      FROM (${likely}) JOIN ${heads} AS x ON x.rec = a JOIN ${heads} AS y ON y.rec = b WHERE x.place < y.place
      UNION ALL
      SELECT head, k, score, levels, bits, -1, copy.rowid FROM (${likely} AND a = b) JOIN ${members} AS copy ON rec = a WHERE k <> head)
    ORDER BY score DESC, bits DESC, x_place, y_place`);
  const clashes = await context.table(sql`
    SELECT a, b, is_barred AS "isBarred" FROM ${pairs}
    WHERE (clashes OR is_barred) AND a IN (SELECT rec FROM ${members}) AND b IN (SELECT rec FROM ${members})`);
  return { members, links, clashes };
}

async function allOf<Row>(table: Sql, context: Context): Promise<Row[]> {
  const pages: Row[][] = [];
  for (const from of await pagesOf(table, context)) pages.push(await context.db.rows<Row>(from));
  return pages.flat();
}

function listsBy<Value>(entries: Iterable<readonly [number, Value]>): Map<number, Value[]> {
  const lists = new Map<number, Value[]>();
  for (const [key, value] of entries) if (!lists.get(key)?.push(value)) lists.set(key, [value]);
  return lists;
}

function barrierOf(pairs: readonly { a: number; b: number }[]): Barrier {
  const barred = listsBy(pairs.flatMap(({ a, b }) => [[a, b] as const, [b, a] as const]));
  return (record, others) => barred.get(record)?.some((other) => others.has(other)) ?? false;
}

const sidesOf = ({ sides }: Member): number[] => (sides ? sides.split(',').map(Number) : []);

/** A decision holds only where both of its rows are there. */
function confirmedLinks(members: readonly Member[], sameCount: number): Link[] {
  const onSide = listsBy(members.flatMap((member) => sidesOf(member).map((side) => [side, member.k] as const)));
  return Array.from({ length: sameCount }, (_, place) => {
    const [ones, others] = [onSide.get(2 * place), onSide.get(2 * place + 1)];
    return ones && others ? [...ones, ...others].map((b) => ({ a: ones[0]!, b, score: 1, levels: '' })) : [];
  }).flat();
}

/** Links are taken best first. A very likely set never holds two records that clash, and no group two that are barred. */
function grouped(
  members: readonly Member[],
  links: readonly Link[],
  clashes: readonly { a: number; b: number; isBarred: boolean }[],
  { same = [], threshold = USUAL_THRESHOLD }: MatchNode,
): Omit<Groups, 'query'> & { lines: string[][] } {
  const [sets, best, earlier] = [new RowSets(), new Map<number, number>(), new Set<number>()];
  for (const member of members) {
    sets.add(
      member.k,
      member.rec,
      sidesOf(member).filter((side) => side >= 2 * same.length),
    );
    if (member.isEarlier) earlier.add(member.k);
  }
  const take = (some: readonly Link[], isBarred?: Barrier): void => {
    for (const link of some)
      if (sets.join(link, isBarred))
        for (const row of [link.a, link.b]) best.set(row, Math.max(link.score, best.get(row) ?? 0));
  };
  // Duplicates among the target's own rows are no news.
  const groupsNow = (): number[][] =>
    [...new Set(sets.rows.map((row) => sets.of(row).rows))].filter(
      (rows) => rows.length > 1 && rows.some((row) => !earlier.has(row)),
    );

  take(confirmedLinks(members, same.length));
  take(
    links.filter(({ score }) => score >= VERY_LIKELY),
    barrierOf(clashes),
  );
  const sure = new Map(sets.rows.map((row) => [row, sets.of(row).rows[0]!]));
  const isKeptApart = barrierOf(clashes.filter((pair) => pair.isBarred));
  const surplusAt = new Map<number, number>();
  let [lines, above] = [[] as string[][], Infinity];
  for (const stop of [...new Set([...THRESHOLDS, threshold])].toSorted((a, b) => b - a)) {
    take(
      links.filter(({ score }) => score >= stop && score < above),
      isKeptApart,
    );
    above = stop;
    const groups = groupsNow();
    surplusAt.set(
      stop,
      groups.reduce((sum, rows) => sum + rows.length - 1, 0),
    );
    if (stop !== threshold) continue;
    lines = groups.flatMap((rows) => {
      const { a, b, score, levels } = sets.of(rows[0]!).weakest!;
      return rows.map((row) => [row, rows[0], sure.get(row), best.get(row), a, b, score, levels].map(String));
    });
  }
  return { lines, atThresholds: THRESHOLDS.map((stop) => surplusAt.get(stop)!), surplus: surplusAt.get(threshold)! };
}

const LINES_AT_ONCE = 20_000;

export async function groupsOf(
  node: MatchNode,
  pool: Pool,
  scores: Scores,
  keys: readonly Key[],
  context: Context,
): Promise<Groups> {
  const { members, links, clashes } = await inputsOf(
    await decidedRows(node, pool, keys, context),
    pool,
    scores,
    context,
  );
  const key = `groups ${members.text} ${links.text} ${node.same?.length} ${node.threshold}`;
  const { lines, ...counts } = await context.cached(key, async () => ({
    value: grouped(await allOf(members, context), await allOf(links, context), await allOf(clashes, context), node),
  }));
  async function* batches(): AsyncGenerator<string[][]> {
    for (let start = 0; start < lines.length; start += LINES_AT_ONCE) yield lines.slice(start, start + LINES_AT_ONCE);
  }
  const query = sql`
    SELECT c0::BIGINT AS k, c1::BIGINT AS likely, c2::BIGINT AS sure, c3::DOUBLE AS score,
      c4::BIGINT AS link_a, c5::BIGINT AS link_b, c6::DOUBLE AS link_score, c7 AS link_levels
    FROM (${await context.stored(8, batches, key)})`;
  return { query, ...counts };
}
