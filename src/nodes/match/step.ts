import { type Sql, sql } from '../../database/sql';
import { listed } from '../../errors/wording';
import { withoutMarkers } from '../../expression/cells';
import { type Column, sameName } from '../../expression/column';
import type { OutputTable } from '../../files/table';
import { wireOf } from '../answers';
import type { StepContext } from '../calling';
import { columnsAt } from '../constraint';
import type { StepResult } from '../kind';
import { namedValues } from '../message';
import { areSeveral, fileOf, rowInWords, rowNumber } from '../origins';
import { cellAt, type Context, type Rows, type Violations } from '../rows';
import { groupColumnOf, matchesName, type MatchNode } from '.';
import type { Duplicates } from './duplicates';
import { groupsOf } from './groups';
import { poolOf } from './pool';
import { at, normalised } from './records';
import { scoresOf } from './scores';
import { fatesOf, type Matched } from './survivors';

/** MATCHES_NAME. */
function matchList(fates: Sql, node: MatchNode, { columns, origins = [] }: Rows, target?: string): OutputTable {
  const whence = (prefix: string, n: Sql, isEarlier: Sql): OutputTable['columns'] => [
    { name: `${prefix}ROW_ID`, cell: sql`${rowNumber(n)}::VARCHAR` },
    ...(target !== undefined || areSeveral(origins)
      ? [
          {
            name: `${prefix}SOURCE`,
            cell: sql`CASE WHEN ${isEarlier} THEN ${target ?? null} ELSE ${fileOf(origins, n)} END`,
          },
        ]
      : []),
  ];
  const own = [...columns.entries()].filter(([, { name }]) => !sameName(name, groupColumnOf(node)));
  return {
    query: sql`SELECT rowid AS k, * EXCLUDE (k) FROM ${fates}`,
    columns: [
      { name: groupColumnOf(node), cell: sql`label::VARCHAR` },
      {
        name: 'MATCH_STATUS',
        cell: sql`CASE WHEN is_doubtful THEN 'doubtful' WHEN link_score = 1 THEN 'confirmed' ELSE 'very likely' END`,
      },
      { name: 'MATCH_SCORE', cell: sql`score::DECIMAL(4, 3)::VARCHAR` },
      ...whence('ODI_', sql`n`, sql`is_earlier`),
      ...own.map(([i, { name }]) => ({ name, cell: cellAt(i) })),
      ...whence('SURVIVOR_', sql`fate_n`, sql`fate_is_earlier`),
      ...own.map(([i, { name }]) => ({ name: `SURVIVOR_${name}`, cell: at('m', i) })),
    ],
  };
}

/** Every row that reached the node, with its group. */
async function labelled(fates: Sql, node: MatchNode, rows: Rows, context: Context): Promise<Rows> {
  const found = rows.columns.findIndex(({ name }) => sameName(name, groupColumnOf(node)));
  const place = found < 0 ? rows.columns.length : found;
  const isMerged = node.action === 'merge';
  const cells = rows.columns
    .map(({ cell }, i) => (isMerged ? sql`coalesce(${at('m', i)}, ${cell})` : cell))
    .toSpliced(place, 1, sql`label::VARCHAR`);
  const brought = [sql`k`, sql`label`, ...(isMerged ? rows.columns.map((_, i) => at('m', i)) : [])];
  const query = sql`SELECT * FROM ${await context.table(sql`
    SELECT ${wireOf(cells)} FROM (${rows.query}) LEFT JOIN (SELECT ${sql.join(brought)} FROM ${fates}) USING (k) ORDER BY k`)}`;
  const name = rows.columns[place]?.name ?? groupColumnOf(node);
  const column = context.column(query, { name, cell: cellAt(place), kind: 'text' });
  return { ...rows, query, columns: rows.columns.toSpliced(place, 1, column) };
}

function rejections(
  leaving: Sql,
  count: number,
  node: MatchNode,
  compared: Column[],
  rows: Rows,
  target = '',
): Violations {
  const survivor = sql`CASE WHEN fate_is_earlier THEN 'row ' || fate_n || ${` of ${target}`} ELSE ${rowInWords(rows.origins, sql`fate_n`)} END`;
  const values = namedValues(compared.map((column) => ({ ...column, cell: at('m', rows.columns.indexOf(column)) })));
  const marked = compared.map(({ name }) => name);
  return {
    node: node.name,
    type: 'F',
    constraintType: 'DU',
    requirement: `No two rows may describe the same thing by ${listed(marked)}`,
    query: sql`SELECT k, n, 'It is a duplicate of ' || ${survivor} || ', where ' || ${values} AS message FROM (${leaving})`,
    count,
    rows,
    marked,
  };
}

/** The groups among a node's rows. */
export async function matched(
  node: MatchNode,
  rows: Rows,
  context: Context,
  { loaded, keys = [] }: StepContext,
): Promise<Matched> {
  const compared = await columnsAt('columns', rows, node.columns);
  const pool = await poolOf(rows, loaded, groupColumnOf(node), context);
  const values = compared.map((column, i) => sql`${normalised(withoutMarkers(column))} AS ${at('v', i)}`);
  const scores = await scoresOf(sql`SELECT k, ${sql.join(values)} FROM (${pool.query})`, compared.length, context);
  context.advance(0.95, 'Forming the groups');
  return { compared, pool, scores, groups: await groupsOf(node, pool, scores, keys, context) };
}

export async function applyMatch(
  node: MatchNode,
  rows: Rows,
  context: Context,
  setting: StepContext = {},
): Promise<StepResult> {
  const [found, { loaded }] = [await matched(node, rows, context, setting), setting];
  const { compared, groups, scores } = found;
  const fates = await fatesOf(node, found, context);
  const counts = await context.row<Pick<Duplicates, 'groups' | 'rows' | 'doubtful'>>(sql`
    SELECT count(DISTINCT label)::DOUBLE AS groups, count(*)::DOUBLE AS "rows", count(DISTINCT label) FILTER (is_doubtful)::DOUBLE AS doubtful FROM ${fates}`);
  const result = {
    rows: await labelled(fates, node, rows, context),
    duplicates: {
      ...counts,
      atThresholds: groups.atThresholds,
      surplus: groups.surplus,
      areColumnsTooFew: scores.areColumnsTooFew,
    },
    outputs: [
      {
        name: matchesName(node.name),
        role: 'matches' as const,
        node: node.name,
        rows: counts.rows,
        table: matchList(fates, node, rows, loaded?.target),
      },
    ],
  };
  if ((node.action ?? 'mark') === 'mark') return result;

  const leaving = sql`FROM ${fates} WHERE k <> fate`;
  const left = await context.without(result.rows, sql`SELECT k FROM (${leaving})`);
  const gone = rows.count - left.count;
  if (node.action === 'merge') return { ...result, rows: left, filtered: gone };
  return {
    ...result,
    rows: left,
    rejected: gone,
    violations: [rejections(leaving, gone, node, compared, rows, loaded?.target)],
  };
}
