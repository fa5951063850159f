// How surprising a pair's likeness would be if its rows were not duplicates.
import { type Sql, sql } from '../../database/sql';
import { pairsSharingColumn, randomPairs } from './candidates';
import { compared } from './comparison';
import { LEVEL, type Level, LEVELS } from './levels';
import { at, eachPlace, placesTo, type MatchRecords } from './records';
import type { Scratch } from './scratch';

/** A small table says little of what is rare, so each is taken to have this many more records, all unlike its own. */
export const UNSEEN = 200;

/** The chance of each level between two of those. */
const UNSEEN_CHANCES: Record<Level, number> = {
  same: 0.002,
  slip: 0.0005,
  digit: 0.01,
  close: 0.002,
  inside: 0.003,
  swapped: 0.001,
  partly: 0.03,
  different: 0.96,
  numbered: 0.001,
};

/** The most bits, over all columns, that long values earn beyond what their rarity in the table can show. */
const LENGTH_CREDIT = 8;

/** From this share on, two columns are taken to go together. */
const DEPENDENT = 0.1;

interface Dependence {
  shared: number;
  place: number;
  level: number;
  chance: number;
}

export interface Chances {
  /** For each column, the chance of each level. */
  ofLevels: number[][];
  /** For columns that go together, as postcode and town do: the chance of a level in one where the other is the same. */
  together: Dependence[];
}

async function levelChances(records: MatchRecords, scratch: Scratch): Promise<number[][]> {
  const { width } = records;
  const found = await scratch.rows<{ place: number; level: number; pairs: number }>(sql`
    SELECT place::INTEGER AS place, level::INTEGER AS level, count(*)::INTEGER AS pairs FROM (
      SELECT unnest(range(${width})) AS place, unnest([${eachPlace(width, (i) => at('l', i))}]) AS level FROM (${compared(randomPairs(records), records)}))
    WHERE level IS NOT NULL GROUP BY ALL`);
  // One pair is left out of each count, since in a small table it is the very pair that is judged.
  return placesTo(width).map((place) => {
    const own = found.filter((one) => one.place === place);
    const all = own.reduce((sum, { pairs }) => sum + pairs, UNSEEN);
    return LEVELS.map(
      (name, level) => ((own.find((one) => one.level === level)?.pairs ?? 1) - 1 + UNSEEN * UNSEEN_CHANCES[name]) / all,
    );
  });
}

/** Among pairs that share one column and are plainly two things by the rest, how often is a second column alike too? */
async function dependence(records: MatchRecords, scratch: Scratch): Promise<Dependence[]> {
  const { width } = records;
  const sharing = await scratch.table(
    ...placesTo(width).map((i) => sql`SELECT ${i} AS shared, * FROM (${pairsSharingColumn(i, records)})`),
  );
  const levels = sql`[${eachPlace(width, (i) => at('l', i))}]`;
  return scratch.rows<Dependence>(sql`
    SELECT shared, place::INTEGER AS place, level::INTEGER AS level, (count(*) / (sum(count(*)) OVER (PARTITION BY shared, place) + 20))::DOUBLE AS chance
    FROM (
      SELECT shared, unnest(range(${width})) AS place, unnest(${levels}) AS level, list_count(${levels}) - 2 AS others,
        len(list_filter(${levels}, lambda one: one >= ${LEVEL.partly})) AS unlike
      FROM ${sharing} JOIN (${compared(sql`SELECT DISTINCT a, b FROM ${sharing}`, records)}) USING (a, b))
    WHERE place <> shared AND level IS NOT NULL AND (unlike - (level >= ${LEVEL.partly})::INTEGER) >= greatest(others / 2, least(2, ${width - 2}), 1)
    GROUP BY shared, place, level QUALIFY chance >= ${DEPENDENT} AND level < ${LEVEL.different} ORDER BY ALL`);
}

export const chancesIn = async (records: MatchRecords, scratch: Scratch): Promise<Chances> => ({
  ofLevels: await levelChances(records, scratch),
  together: await dependence(records, scratch),
});

/** The bits of a value that `uses` records have, two of which are the pair's own. */
function valueBits(uses: Sql, lengthBits: Sql, { count, width }: MatchRecords): Sql {
  const unseen = sql`least(greatest(${lengthBits}, ${Math.log2(count + 1)}), ${Math.log2(count + UNSEEN) + LENGTH_CREDIT / width})`;
  return sql`-log2(greatest(${uses} - 2, 0) / ${count + UNSEEN} + pow(2, -${unseen}))`;
}

/** The compared pairs with `surprise`, in quarters of a bit. Of columns that go together, only the rarer value counts in full. */
export function withSurprise(pairs: Sql, records: MatchRecords, { ofLevels, together }: Chances): Sql {
  const { width } = records;
  const alone = (i: number): Sql => {
    const exact = valueBits(at('uses', i), at('bits', i), records);
    const near = sql`[${sql.join(ofLevels[i]!.map((chance) => -Math.log2(chance)))}]::DOUBLE[]`;
    return sql`CASE WHEN ${at('l', i)} IS NULL THEN 0 WHEN ${at('l', i)} = ${LEVEL.same} THEN ${exact} ELSE least(${exact}, (${near})[${at('l', i)} + 1]) END AS ${at('alone', i)}`;
  };
  const counted = (i: number): Sql => {
    const limits = together.flatMap(({ shared, place, level, chance }) =>
      place === i
        ? sql`CASE WHEN ${at('l', i)} = ${level} AND ${at('l', shared)} <= ${LEVEL.inside} AND (${at('alone', shared)}, ${shared}) > (${at('alone', i)}, ${i}) THEN ${-Math.log2(chance)} END`
        : [],
    );
    return sql`least(${sql.join([at('alone', i), ...limits])})`;
  };
  return sql`
    SELECT a, b, clashes, ${eachPlace(width, (i) => at('l', i))}, round((${eachPlace(width, counted, ' + ')}) * 4)::INTEGER AS surprise
    FROM (SELECT *, ${eachPlace(width, alone)} FROM (${pairs}))`;
}
