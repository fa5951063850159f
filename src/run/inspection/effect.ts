import { type Sql, sql } from '../../database/sql';
import { locate, type Problem, SluiceError } from '../../errors/sluice-error';
import { containsInAnyCase } from '../../expression/cells';
import { type Column, sameName } from '../../expression/column';
import { once } from '../../expression/inference/survey';
import { parseExpression } from '../../expression/parse';
import { columnsIn } from '../../expression/tree';
import { settingProblems } from '../../flow/problems';
import { assertOwnPrefixes } from '../../flow/table-prefixes';
import { coveredRows } from '../../nodes/constraint';
import { cellsOf } from '../../nodes/keys';
import type { CheckContext, FlowNode, StepKind } from '../../nodes/kind';
import { areSeveral, fileOf, type Origin, rowNumber } from '../../nodes/origins';
import { hasRole, kindOf } from '../../nodes/registry';
import { type Rows, unionAll, type Violations } from '../../nodes/rows';
import { checkRule, constraintKind, type Rule, type RuleResult } from '../evaluation/checkpoint';
import type { Evaluation } from '../evaluation/evaluation';
import type { Stage } from '../evaluation/stage';
import type { Job } from '../jobs/job';
import type { FailingValue, RuleCounts, RuleEffect } from '../results';

/** Which of a rule's failing values to list, the commonest first. */
export interface ValueWindow {
  limit: number;
  /** Text to find in them, ignoring case. */
  search?: string;
  /** For a rule in the flow: also find its first error. That costs a pass over the file, unless an analysis has made it. */
  withExample?: boolean;
  /** No edit of the rule will follow, so grouping the rows by their values would not pay. */
  isOneOff?: boolean;
}

/**
 * A row for each combination of the values that a rule reads, with the number of its rows in `n`. While a condition is
 * typed its columns seldom change, so each keystroke costs a pass over these and not over the file.
 */
async function combinations(rule: Rule, rows: Rows, job: Job): Promise<Rows | undefined> {
  const tree = await constraintKind(rule).condition?.(rule);
  if (!tree || rule.accepted?.length) return undefined;
  const names = [
    ...columnsIn(tree.expr),
    ...(typeof rule.column === 'string' && rule.column ? [rule.column] : []),
    ...(rule.onlyWhen?.trim() ? columnsIn(await parseExpression(rule.onlyWhen)) : []),
  ];
  const used = rows.columns.filter((column) => names.some((name) => sameName(name, column.name)));
  if (used.length === 0 || !names.every((name) => used.some((column) => sameName(name, column.name)))) return undefined;
  const table = await job.table(
    sql`SELECT count(*) AS n, ${sql.join(cellsOf(used))} FROM (${rows.query}) GROUP BY ALL`,
  );
  return { ...rows, query: sql`SELECT rowid AS k, * FROM ${table}` };
}

function valuesOf(found: Violations, rows: Rows, weight: Sql, reason: Sql): Sql {
  const columns = found.marked.flatMap(
    (name): Column | [] => rows.columns.find((column) => column.name === name) ?? [],
  );
  const cells = sql`[${sql.join(cellsOf(columns).map((cell) => sql`coalesce(${cell}, '')`))}]::VARCHAR[]`;
  return sql`
    SELECT [${sql.join(found.marked)}]::VARCHAR[] AS columns, ${cells} AS cells, sum(${weight})::DOUBLE AS rows, arg_min(message, k) AS message,
      arg_min(${reason}, k) AS reason
    FROM (SELECT k, message FROM (${found.query})) JOIN (${rows.query}) USING (k) GROUP BY cells`;
}

async function failingValues(
  values: Sql,
  { limit, search }: ValueWindow,
  job: Job,
): Promise<Pick<RuleEffect, 'values' | 'distinct'>> {
  const wanted = search ? containsInAnyCase(sql`array_to_string(cells, ' ')`, search) : true;
  const found = await job.db.rows<
    Omit<FailingValue, 'columns' | 'cells'> & Record<'columns' | 'cells', Iterable<string>> & { total: number }
  >(
    sql`SELECT *, count(*) OVER ()::DOUBLE AS total FROM (${values}) WHERE ${wanted} ORDER BY rows DESC, cells, columns LIMIT ${limit}`,
  );
  return {
    values: found.map(({ columns, cells, rows, message, reason }) => ({
      columns: [...columns],
      cells: [...cells],
      rows,
      message,
      reason,
    })),
    distinct: found[0]?.total ?? 0,
  };
}

type Misses = Omit<RuleCounts, 'passed'>;

const WAITING: RuleEffect = { passed: 0, failed: 0, unknown: 0, values: [], distinct: 0, isWaiting: true };

/** `n` is the number of rows that each of `combined` stands for. Messages would take longer to plan than this takes. */
async function countCombinations(rule: Rule, combined: Rows, context: CheckContext): Promise<Misses> {
  const covered = await coveredRows(rule.onlyWhen, combined, context.job);
  const { tests } = await constraintKind(rule).check(rule, covered, context);
  const passes = sql.join(
    tests.map(({ verdict }) => sql`(${verdict})`),
    ' AND ',
  );
  return context.job.row(sql`
    SELECT coalesce(sum(n) FILTER (NOT passes), 0)::DOUBLE AS failed, coalesce(sum(n) FILTER (passes IS NULL), 0)::DOUBLE AS unknown
    FROM (SELECT n, ${passes} AS passes FROM (${covered.query}))`);
}

function countRows({ violations, unknownRows }: RuleResult, job: Job): Promise<Misses> {
  const total = (queries: Sql[]): Sql => sql`(SELECT count(DISTINCT k)::DOUBLE FROM (${unionAll(queries)}))`;
  return job.row(
    sql`SELECT ${total(violations.map(({ query }) => query))} AS failed, ${total(unknownRows)} AS unknown`,
  );
}

/** What one rule makes of a stage's rows by itself, whether or not it is on. `onCounts` has the counts before the values. */
export function ruleEffect(
  rule: Rule,
  stage: Stage,
  window: ValueWindow,
  evaluation: Evaluation,
  onCounts?: (counts: RuleCounts) => void,
): Promise<RuleEffect> {
  const [{ job }, input] = [evaluation, stage.rows];
  return locate({ node: rule.name }, async () => {
    const [problem] = settingProblems(evaluation.graph, rule);
    if (problem) throw new SluiceError(problem);
    await assertOwnPrefixes(rule, input.columns, evaluation.graph);
    if (await evaluation.looksInWaitingRows(rule)) return WAITING;
    const combined = window.isOneOff ? undefined : await combinations(rule, input, job);
    const [rows, weight] = combined ? [combined, sql`n`] : [input, sql`1`];
    const context = evaluation.contextFor(rule, undefined, stage);
    const check = once(async () => {
      const result = await checkRule({ ...rule, message: undefined }, rows, context);
      return { ...result, violations: result.violations.filter(({ areRowless }) => !areRowless) };
    });
    const { failed, unknown } = await (combined
      ? countCombinations(rule, combined, context)
      : countRows(await check(), job));
    if (stage.waiting !== undefined) return WAITING;
    const counts = { passed: input.count - failed - unknown, failed, unknown };
    if (window.limit === 0 || failed === 0) return { ...counts, values: [], distinct: 0 };
    onCounts?.(counts);
    const { violations, tests } = await check();
    const reasons = await Promise.all(tests.map((test) => test.reason()));
    const values = unionAll(violations.map((found, place) => valuesOf(found, rows, weight, reasons[place] as Sql)));
    return { ...counts, ...(await failingValues(values, window, job)) };
  });
}

/** The rows that a rule placed after `node` would see. */
export function stageAfter(node: FlowNode, evaluation: Evaluation): Promise<Stage> {
  const [first] = evaluation.graph.checkpoint(node);
  return first ? evaluation.input(first) : evaluation.stage(node);
}

async function firstError(
  violations: readonly Violations[],
  job: Job,
  origins?: Origin[],
): Promise<RuleEffect['example']> {
  const queries = violations.flatMap(({ count, query }) =>
    count > 0 ? sql`SELECT k, n, message FROM (${query})` : [],
  );
  if (queries.length === 0) return undefined;
  const file = origins && areSeveral(origins) ? sql`, ${fileOf(origins)} AS file` : sql``;
  return job.row(sql`
    SELECT ${rowNumber()}::DOUBLE AS row, message ${file} FROM (${unionAll(queries)}) ORDER BY n IS NULL, k LIMIT 1`);
}

/** From the whole checkpoint, since which copy a key keeps depends on the other rules. */
async function exampleOf(rule: FlowNode, evaluation: Evaluation, at = rule): Promise<RuleEffect['example']> {
  const next = evaluation.graph.fed(at).find((node) => hasRole(node, 'constraint'));
  if (next) return exampleOf(rule, evaluation, next);
  const { violations, rows } = await evaluation.stage(at);
  return firstError(
    violations.filter(({ node }) => node === rule.name),
    evaluation.job,
    rows.origins,
  );
}

/** A table check fails no row. If it fails, there is an `example`. */
async function stepEffect(step: FlowNode, kind: StepKind, { rows, waiting }: Stage, job: Job): Promise<RuleEffect> {
  if (waiting !== undefined || kind.callsOut?.(step)) return WAITING;
  const { violations = [], rejected = 0 } = await kind.apply(step, rows, job);
  const example = await firstError(violations, job);
  // A step that rejects together with others leaves its rows in.
  const failed = kind.rejectsTogether?.(step) ? violations.reduce((sum, { count }) => sum + count, 0) : rejected;
  return { passed: rows.count - failed, failed, unknown: 0, values: [], distinct: 0, example };
}

export async function effectInFlow(
  rule: Rule,
  window: ValueWindow,
  evaluation: Evaluation,
  onCounts?: (counts: RuleCounts) => void,
): Promise<RuleEffect> {
  const loop = evaluation.graph.needs(rule).has(rule) && evaluation.problemAt(rule);
  if (loop) throw new SluiceError(loop);
  const effect = await ruleEffect(rule, await stageAfter(rule, evaluation), window, evaluation, onCounts);
  return window.withExample ? { ...effect, example: await exampleOf(rule, evaluation) } : effect;
}

/** The effects of rules that are not in the flow, each as if it followed `node`. */
export async function tryRules(
  rules: readonly Rule[],
  node: FlowNode,
  window: ValueWindow,
  evaluation: Evaluation,
): Promise<(RuleEffect | Problem)[]> {
  const stage = await stageAfter(node, evaluation);
  const refusal = (error: unknown): Problem => {
    if (error instanceof SluiceError) return error.problem;
    throw error;
  };
  const effects: (RuleEffect | Problem)[] = [];
  for (const rule of rules) {
    const kind = kindOf(rule);
    const effect =
      kind.role === 'step'
        ? stepEffect(rule, kind, await evaluation.stage(node), evaluation.job)
        : ruleEffect(rule, stage, window, evaluation);
    effects.push(await effect.catch(refusal));
  }
  return effects;
}
