import { type Sql, sql } from '../../database/sql';
import { sameName } from '../../expression/column';
import { keysThrough } from '../../flow/keys';
import { cellsOf, presentColumns } from '../../nodes/keys';
import { groupColumnOf, type MatchNode } from '../../nodes/match';
import { type Level, LEVELS, levelsIn } from '../../nodes/match/levels';
import { at } from '../../nodes/match/records';
import { matched } from '../../nodes/match/step';
import { fatesOf } from '../../nodes/match/survivors';
import { rowInWords } from '../../nodes/origins';
import type { Evaluation } from '../evaluation/evaluation';
import { loadedBeyond } from '../evaluation/loaded';

export interface ReviewedRow {
  key: number;
  /** Such as "row 7 of march.csv". */
  label: string;
  cells: string[];
  /** Whether it would stay if the group were merged. */
  survives: boolean;
}

export interface ReviewedGroup {
  /** The same for as long as it has the same rows. */
  id: string;
  status: 'doubtful' | 'very likely' | 'confirmed';
  size: number;
  /** The first `MOST_ROWS` of them. */
  rows: ReviewedRow[];
  /** The survivor's cells, were all its rows merged. */
  merged: string[];
  /** Its least alike pair: the rows' keys, their score, and the level of each compared column that both have. */
  weakest: { rows: [number, number]; score: number; levels: (Level | undefined)[] };
}

export interface Review {
  columns: string[];
  /** Places among `columns`: the compared ones, and those of a unique key. */
  compared: number[];
  key: number[];
  /** The doubtful ones first, from the lowest score up. */
  groups: ReviewedGroup[];
}

const MOST_ROWS = 40;

type Line = Pick<ReviewedGroup, 'id' | 'status' | 'size'> &
  Omit<ReviewedRow, 'cells'> &
  Record<'cells' | 'merged', Iterable<string>> & { a: number; b: number; score: number; levels: string | null };

/** The first `limit` groups of a node that finds duplicates. */
export async function reviewOf(node: MatchNode, limit: number, evaluation: Evaluation): Promise<Review> {
  const { graph, job } = evaluation;
  const [input, keys] = [await evaluation.input(node), keysThrough(graph, node)];
  const loaded = await loadedBeyond(node, input, evaluation);
  const found = await matched(node, input.rows, job, { keys, loaded });
  const asIfConfirmed = sql`SELECT * REPLACE (likely AS sure), sure AS part FROM (${found.groups.query})`;
  const fates = await fatesOf(node, { ...found, groups: { ...found.groups, query: asIfConfirmed } }, job);
  const all = input.rows.columns;
  const columns = all.filter(({ name }) => !sameName(name, groupColumnOf(node)));
  const texts = (cells: Sql[]): Sql => sql`[${sql.join(cells.map((cell) => sql`coalesce(${cell}, '')`))}]`;
  const lines = await job.db.rows<Line>(sql`
    SELECT id, status, size, k::DOUBLE AS key, k = fate AS survives,
      CASE WHEN is_earlier THEN 'row ' || n || ${` of ${loaded?.target ?? ''}`} ELSE ${rowInWords(input.rows.origins, sql`n`)} END AS label,
      ${texts(cellsOf(columns))} AS cells, ${texts(columns.map((column) => at('m', all.indexOf(column))))} AS merged,
      link_a::DOUBLE AS a, link_b::DOUBLE AS b, link_score AS score, link_levels AS levels
    FROM ${fates} JOIN (
      SELECT likely, min(k) || ' ' || count(*) || ' ' || sum(k) AS id, count(*)::INTEGER AS size, min(k) AS first_key,
        CASE WHEN min(part) < max(part) THEN 'doubtful' WHEN min(link_score) = 1 THEN 'confirmed' ELSE 'very likely' END AS status
      FROM ${fates} GROUP BY likely ORDER BY status <> 'doubtful', min(link_score), first_key LIMIT ${limit}) USING (likely)
    QUALIFY row_number() OVER (PARTITION BY likely ORDER BY k NOT IN (link_a, link_b), k) <= ${MOST_ROWS}
    ORDER BY status <> 'doubtful', link_score, first_key, NOT is_earlier, k`);

  const groups = new Map<string, ReviewedGroup>();
  for (const { id, status, size, key, label, survives, cells, merged, a, b, score, levels } of lines) {
    const named = levelsIn(levels ?? '').map((level) => (level === undefined ? undefined : LEVELS[level]));
    if (!groups.has(id))
      groups.set(id, {
        id,
        status,
        size,
        rows: [],
        merged: [...merged],
        weakest: { rows: [a, b], score, levels: named },
      });
    groups.get(id)?.rows.push({ key, label, survives, cells: [...cells] });
  }
  const key = keys.map((one) => presentColumns(one, columns)).find(Boolean) ?? [];
  return {
    columns: columns.map(({ name }) => name),
    compared: found.compared.map((column) => columns.indexOf(column)),
    key: key.map((column) => columns.indexOf(column)),
    groups: [...groups.values()],
  };
}
