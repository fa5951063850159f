// A load's figures for the scorecard. They come from its error and change tables, and stay with its record.
import { type Sql, sql } from '../../database/sql';
import { translated } from '../../nodes/origins';
import { dimensionOf, hasRole } from '../../nodes/registry';
import { unionAll } from '../../nodes/rows';
import { idOf, type Stewarded } from '../../nodes/stewardship';
import type { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import type { Stage } from '../evaluation/stage';
import { ofRule } from './status-table';

/** The last day of each age of an open error but the oldest. */
export const AGE_LIMITS = [30, 60, 90];
export const OLDEST_LISTED = 8;
const OLDEST_PER_RULE = 2;

export type Grouping = 'owner' | 'dimension' | 'rule';

/** A node that checked rows, or has errors. A missing owner or dimension is ''. */
export interface RuleQuality extends Record<Grouping, string> {
  /** False for a table check, and for a rule that is only under static control. */
  judgesRows: boolean;
  new: number;
  open: number;
  fixed: number;
  /** When the oldest of its new and open errors was first seen. */
  since: string | null;
}

interface OldError {
  id: string;
  rule: string;
  since: string;
  /** These two quote the data. */
  record?: string | null;
  message?: string;
}

/** Of one target. A rule goes by its lasting id. */
export interface Quality {
  /** Those that passed or were rejected. */
  rows: number;
  /** Those that were rejected or warned of, each once. */
  failed: number;
  failedBy: Record<Grouping, [name: string, rows: number][]>;
  /** Those that did not fail, and have a cell that was corrected or edited. */
  mended: number;
  /** The column is null for the rows that were edited in E$. */
  mendedBy: { column: string | null; rows: number }[];
  rules: RuleQuality[];
  /** The new and open errors of each age. */
  ages: number[];
  oldest: OldError[];
}

/** The stored tables of the errors that a run found, and of all that it lists with a status. */
interface ErrorTables {
  found: Sql;
  statuses: Sql;
}

const ownerOf = ({ owner }: Stewarded): string | undefined => owner?.trim();

/** A row that was filtered out later counts neither way. */
const hasArrived = ({ account, rows }: Stage): Sql =>
  account.filtered > 0 ? sql`n IN (SELECT n FROM (${rows.query}))` : sql`true`;

async function failures(
  failing: Sql,
  target: Target,
  { graph, job }: Evaluation,
): Promise<Pick<Quality, 'failed' | 'failedBy'>> {
  const names = {
    all: sql`''`,
    rule: sql`rule_id`,
    owner: ofRule(target, graph, ownerOf),
    dimension: ofRule(target, graph, dimensionOf),
  };
  const counts = await job.db.rows<{ grouping: string; name: string; rows: number }>(
    unionAll(
      Object.entries(names).map(
        ([grouping, name]) =>
          sql`SELECT ${grouping} AS "grouping", name, count(DISTINCT n)::DOUBLE AS "rows" FROM (SELECT n, coalesce(${name}, '') AS name FROM (${failing})) GROUP BY name`,
      ),
    ),
  );
  const by = (wanted: keyof typeof names): [string, number][] =>
    counts.filter(({ grouping }) => grouping === wanted).map(({ name, rows }) => [name, rows]);
  return {
    failed: by('all')[0]?.[1] ?? 0,
    failedBy: { owner: by('owner'), dimension: by('dimension'), rule: by('rule') },
  };
}

async function correctionCounts(
  failing: Sql,
  target: Target,
  stage: Stage,
  evaluation: Evaluation,
): Promise<Pick<Quality, 'mended' | 'mendedBy'>> {
  const { graph, tally, job } = evaluation;
  const cells = stage.recycling
    ? [sql`SELECT n, NULL::VARCHAR AS name FROM ${stage.recycling.origins} WHERE is_edited`]
    : [];
  for (const node of graph.path(target)) {
    const changes = tally.outputOf(node);
    if (changes?.role !== 'changes' || changes.rows === 0) continue;
    const n = translated((await evaluation.stage(node)).rows.origins ?? [], stage.rows.origins ?? []);
    const column = changes.table.columns.find(({ name }) => name === 'COLUMN')?.cell ?? null;
    cells.push(sql`SELECT ${n} AS n, ${column} AS name FROM (${changes.table.query})`);
  }
  if (cells.length === 0) return { mended: 0, mendedBy: [] };
  const [all, ...mendedBy] = await job.db.rows<Quality['mendedBy'][number]>(sql`
    SELECT name AS "column", count(DISTINCT n)::DOUBLE AS "rows"
    FROM (FROM (${unionAll(cells)}) WHERE ${hasArrived(stage)}) ANTI JOIN (${failing}) USING (n)
    GROUP BY ROLLUP (name) ORDER BY grouping(name) DESC, "rows" DESC, name`);
  return { mended: all?.rows ?? 0, mendedBy };
}

async function rulesOf(statuses: Sql, target: Target, { graph, tally, job }: Evaluation): Promise<RuleQuality[]> {
  const counts = (['new', 'open', 'fixed'] as const).map(
    (status) => sql`count(*) FILTER (status = ${status})::DOUBLE AS ${sql.id(status)}`,
  );
  const listed = await job.db.rows<Pick<RuleQuality, 'rule' | 'new' | 'open' | 'fixed' | 'since'>>(sql`
    SELECT rule_id AS rule, ${sql.join(counts)}, min(first_seen) FILTER (status <> 'fixed') AS since
    FROM ${statuses} WHERE status IN ('new', 'open', 'fixed') GROUP BY rule_id`);
  const applied = tally.counts;
  return graph.path(target).flatMap((node): RuleQuality | [] => {
    const [rule, dimension] = [idOf(node), dimensionOf(node)];
    const errors = listed.find((one) => one.rule === rule);
    // A source finds unreadable records, and a target repeated keys.
    const isEnd = hasRole(node, 'source') || node === target;
    const isApplied = !isEnd && dimension !== undefined && applied[node.name]?.isApplied === true;
    if (!errors && !isApplied) return [];
    const judgesRows = isEnd || (isApplied && node.kind !== 'table-check');
    const about = { rule, owner: ownerOf(node) ?? '', dimension: dimension ?? '', judgesRows };
    return { ...about, new: 0, open: 0, fixed: 0, since: null, ...errors };
  });
}

async function agesOf(statuses: Sql, { job }: Evaluation): Promise<Pick<Quality, 'ages' | 'oldest'>> {
  const days = await job.db.rows<{ age: number; errors: number }>(sql`
    SELECT (left(${job.now}, 10)::DATE - left(first_seen, 10)::DATE)::DOUBLE AS age, errors
    FROM (SELECT first_seen, count(*)::DOUBLE AS errors FROM ${statuses} WHERE status IN ('new', 'open') GROUP BY first_seen)`);
  const ages = [...AGE_LIMITS, Infinity].map((limit, i) =>
    days.reduce(
      (sum, { age, errors }) => sum + (age <= limit && age > (AGE_LIMITS[i - 1] ?? -Infinity) ? errors : 0),
      0,
    ),
  );
  // The open errors are stored with the oldest first.
  const firsts = sql`SELECT unnest(min(rowid, ${OLDEST_PER_RULE})) FROM ${statuses} WHERE status = 'open' GROUP BY rule_id`;
  const oldest = await job.db.rows<OldError>(sql`
    SELECT error_id AS id, rule_id AS rule, first_seen AS since, nullif(record, '') AS record, left(message, 300) AS message
    FROM ${statuses} WHERE rowid IN (${firsts}) ORDER BY rowid LIMIT ${OLDEST_LISTED}`);
  return { ages, oldest };
}

export async function qualityOf(
  target: Target,
  { found, statuses }: ErrorTables,
  evaluation: Evaluation,
): Promise<Quality> {
  const { stage } = await evaluation.load(target);
  const failing = sql`SELECT n, rule_id FROM ${found} WHERE n IS NOT NULL AND (type = 'F' OR (type = 'W' AND ${hasArrived(stage)}))`;
  return {
    rows: stage.rows.count + stage.account.rejected,
    ...(await failures(failing, target, evaluation)),
    ...(await correctionCounts(failing, target, stage, evaluation)),
    rules: await rulesOf(statuses, target, evaluation),
    ...(await agesOf(statuses, evaluation)),
  };
}

/** By target, with no value from the data. */
export const withoutValues = (all: Record<string, Quality>): Record<string, Quality> =>
  Object.fromEntries(
    Object.entries(all).map(([target, quality]) => [
      target,
      { ...quality, oldest: quality.oldest.map(({ id, rule, since }) => ({ id, rule, since })) },
    ]),
  );
