// Which pairs of records are worth comparing. Their number grows no faster than that of the records.
import { type Sql, sql } from '../../database/sql';
import { at, eachPlace, placesTo, type MatchRecords, withRecords } from './records';
import type { Scratch } from './scratch';

/** Up to this many records, every pair is looked at. */
const FEW = 150;
/** Only the columns that tell most make keys, since each two of them make one. */
const KEY_COLUMNS = 7;
/** Beyond this many records, a part of one value is shared by chance too often to be worth following. */
const MANY = 30_000;
const LARGEST_BLOCK = 100;

/** Each is a key, or several, of a record. Records that share one are a block. */
function keysOf({ width, entropy, count }: MatchRecords): Sql[] {
  const telling = placesTo(width)
    .toSorted((a, b) => entropy[b]! - entropy[a]!)
    .slice(0, KEY_COLUMNS)
    .map((i) => at('v', i));
  const wantsParts = count <= MANY || width <= 3;
  return telling.flatMap((cell, i) => [
    sql`replace(${cell}, ' ', '')`,
    ...(wantsParts ? [sql`unnest(string_split(${cell}, ' '))`, sql`left(${cell}, 5)`, sql`right(${cell}, 5)`] : []),
    ...telling.slice(i + 1).map((other) => sql`left(${cell}, 6) || '|' || left(${other}, 6)`),
  ]);
}

/** The pairs within blocks, from the smallest blocks up, as far as the budget goes. */
function pairsSharing(key: Sql, { table, count }: MatchRecords): Sql {
  return sql`
    WITH keyed AS MATERIALIZED (SELECT rec, hash(key) AS key FROM (SELECT rec, ${key} AS key FROM ${table}) WHERE key IS NOT NULL),
    blocks AS MATERIALIZED (SELECT key, count(*) AS size FROM keyed GROUP BY key HAVING size BETWEEN 2 AND ${LARGEST_BLOCK}),
    sizes AS (SELECT size FROM blocks GROUP BY size QUALIFY sum(count(*) * size * (size - 1) // 2) OVER (ORDER BY size) <= ${Math.max(30_000, count)}),
    members AS MATERIALIZED (FROM keyed SEMI JOIN (FROM blocks SEMI JOIN sizes USING (size)) USING (key))
    SELECT x.rec AS a, y.rec AS b FROM members AS x JOIN members AS y USING (key) WHERE x.rec < y.rec`;
}

/** A quick guess at the evidence for a pair, in bits. */
function roughEvidence({ width, entropy }: MatchRecords): Sql {
  const ofColumn = (i: number): Sql => {
    const [x, y, bits] = [sql`x.${at('v', i)}`, sql`y.${at('v', i)}`, Math.max(1, Math.round(entropy[i]!))];
    return sql`CASE WHEN ${x} IS NULL OR ${y} IS NULL THEN 0 WHEN ${x} = ${y} THEN ${bits}
      WHEN jaro_similarity(${x}, ${y}, 0.8) > 0 OR contains(${x}, ${y}) OR contains(${y}, ${x})
        OR (strlen(${x}) = strlen(${y}) AND contains(${x}, ' ') AND ${x} >= 'a' AND jaccard(${x}, ${y}) = 1)
        OR ${eachPlace(width, (other) => sql`${x} = y.${at('v', other)}`, ' OR ')} THEN ${Math.round(bits * 0.6)} ELSE -3 END`;
  };
  return eachPlace(width, ofColumn, ' + ');
}

/** About `most` pairs, by a whole number that is higher for better ones. Their hashes say which of equals get in, which spares a sort. */
const bestOf = (pairs: Sql, merit: Sql, most: number): Sql => sql`
  SELECT a, b FROM ${pairs} JOIN (
    SELECT ${merit}, count(*) AS equals, ${most} + count(*) - sum(count(*)) OVER (ORDER BY ${merit} DESC) AS room FROM ${pairs} GROUP BY ${merit}) USING (${merit})
  WHERE (hash(a, b) % equals::UBIGINT)::BIGINT < room::BIGINT`;

/** `a, b` for each. A record of several rows is paired with itself. */
export async function candidatesOf(
  records: MatchRecords,
  scratch: Scratch,
  advance: (done: number) => void,
): Promise<Sql> {
  const { table, count } = records;
  const found = await scratch.table(sql`
    SELECT rec AS a, (rec + step)::INTEGER AS b FROM ${table}, range(1, ${count <= FEW ? FEW : count <= MANY ? 4 : 2}) AS steps (step) WHERE b < ${count}`);
  const keys = count <= FEW ? [] : keysOf(records);
  for (const [done, key] of keys.entries()) {
    advance((done / keys.length) * 0.5);
    await scratch.add(found, pairsSharing(key, records));
  }
  const voted = await scratch.table(sql`SELECT a, b, count(*)::INTEGER AS keys FROM ${found} GROUP BY a, b`);
  const distinct = await scratch.table(bestOf(voted, sql`keys`, 2 * count + 100_000));
  await scratch.drop(found, voted);
  const guessed = await scratch.sliced(
    distinct,
    500_000,
    (pairs) => sql`SELECT a, b, (${roughEvidence(records)})::INTEGER AS rough FROM ${withRecords(pairs, records)}`,
    (done) => advance(0.5 + done * 0.5),
  );
  const bar = Math.min(1.7 * Math.log2(count + 1), 0.55 * records.entropy.reduce((a, b) => a + b));
  const promising = await scratch.count(sql`FROM ${guessed} WHERE rough >= ${bar}`);
  const best = await scratch.table(
    bestOf(guessed, sql`rough`, promising + 15_000 + Math.floor(count / 20)),
    sql`SELECT rec, rec FROM ${table} WHERE copies > 1`,
  );
  await scratch.drop(distinct, guessed);
  return best;
}

/** Pairs as chance gives them, the same each time. */
export function randomPairs({ count }: MatchRecords): Sql {
  const pick = (salt: number): Sql => sql`(hash(draw * 2 + ${salt}) % ${Math.max(1, count)})::INTEGER`;
  return sql`SELECT DISTINCT least(${pick(0)}, ${pick(1)}) AS a, greatest(${pick(0)}, ${pick(1)}) AS b FROM range(10000) AS draws (draw) WHERE a <> b`;
}

/** Some pairs that share a value of this column with yet more records. */
export function pairsSharingColumn(place: number, { table, values }: MatchRecords): Sql {
  const cell = at('v', place);
  return sql`
    SELECT a, b FROM (
      SELECT rec AS a, lead(rec) OVER (PARTITION BY value ORDER BY hash(rec)) AS b FROM ${table}
      JOIN (SELECT value, uses FROM ${values} WHERE place = ${place} AND uses > 2 ORDER BY value LIMIT 1000) ON value = hash(${cell})
      WHERE hash(rec) % uses < 200)
    WHERE b IS NOT NULL ORDER BY hash(a + b), a LIMIT 1000`;
}
