import { sql } from '../../database/sql';
import { cellsOf, hasNullPart } from '../../nodes/keys';
import { type MatchingNode, matchingOf } from '../../nodes/matching';
import type { Evaluation } from '../evaluation/evaluation';

/** How a key fares in the table that it is looked up in. The first three add up to the rows. */
export interface KeyMatches {
  matched: number;
  unmatched: number;
  /** A part of their key is empty. */
  empty: number;
  /** Those of `matched` that find several rows. */
  repeated: number;
  /** The keys that find nothing, the commonest first, and how many there are in all. */
  misses: { cells: string[]; rows: number }[];
  distinct: number;
}

/** It needs only the key, so it answers while the rest of a lookup is still being set up. */
export async function keyMatches(node: MatchingNode, limit: number, evaluation: Evaluation): Promise<KeyMatches> {
  const { job } = evaluation;
  const { rows } = await evaluation.input(node);
  const matching = await matchingOf(node, rows, (await evaluation.parentOf(node)).rows);
  const joined = sql`
    SELECT [${sql.join(cellsOf(matching.key))}] AS cells, matches, ${hasNullPart(matching.key)} AS is_empty
    FROM (${rows.query}) AS ours LEFT JOIN (${matching.grouped([])}) AS theirs ON ${matching.on}`;
  const [isMatched, isMissed] = [sql`matches IS NOT NULL`, sql`matches IS NULL AND NOT is_empty`];
  const counts = await job.row<Pick<KeyMatches, 'matched' | 'unmatched' | 'repeated'>>(sql`
    SELECT count(*) FILTER (${isMatched})::DOUBLE AS matched, count(*) FILTER (${isMissed})::DOUBLE AS unmatched,
      count(*) FILTER (matches > 1)::DOUBLE AS repeated FROM (${joined})`);
  const found =
    counts.unmatched === 0
      ? []
      : await job.db.rows<{ cells: Iterable<string>; rows: number; total: number }>(sql`
          SELECT cells, count(*)::DOUBLE AS rows, count(*) OVER ()::DOUBLE AS total FROM (${joined})
          WHERE ${isMissed} GROUP BY cells ORDER BY rows DESC, cells LIMIT ${limit}`);
  return {
    ...counts,
    empty: rows.count - counts.matched - counts.unmatched,
    misses: found.map((miss) => ({ cells: [...miss.cells], rows: miss.rows })),
    distinct: found[0]?.total ?? 0,
  };
}
