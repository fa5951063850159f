import { type Sql, sql } from '../../database/sql';
import { locate } from '../../errors/sluice-error';
import { type ConstraintNode, coveredRows } from '../../nodes/constraint';
import type { Check, CheckContext, ConstraintKind, FlowNode, Reconciled, Test } from '../../nodes/kind';
import { messageSql } from '../../nodes/message';
import { withProviso } from '../../nodes/only-when';
import { kindOf } from '../../nodes/registry';
import { type Context, type Rows, unionAll, type Violations } from '../../nodes/rows';
import { type Acceptance, withoutAccepted } from './acceptance';

export type Rule = FlowNode & ConstraintNode;

export interface RuleResult extends Acceptance {
  requirement: string;
  unknown: number;
  /** Queries for the `k` and `n` of those. */
  unknownRows: Sql[];
  /** The test behind each of `violations`, but for a last one that is rowless. */
  tests: Test[];
  reconciled?: Reconciled;
}

export function constraintKind(rule: FlowNode): ConstraintKind {
  const kind = kindOf(rule);
  if (kind.role !== 'constraint') throw new Error(`${rule.name} is no constraint`);
  return kind;
}

const NO_FINDINGS = sql`SELECT 0::BIGINT AS k, 0::BIGINT AS n, '' AS message LIMIT 0`;

/** A test, and the rows that it must be put to, if any. */
type Narrowed = Pick<Test, 'verdict' | 'message'> & { tested?: Sql };

/** Spares a test's long expression the rows that do not need it. Where none does, it need not even be planned. */
async function narrowed(test: Test, { query }: Rows, context: Context): Promise<Narrowed> {
  const { over, plain } = test;
  if (over || !plain) return { ...test, tested: over ?? query };
  const { number, isEmpty, answer } = plain;
  const hasRow = async (rows: Sql): Promise<boolean> => (await context.count(sql`SELECT 1 FROM (${rows}) LIMIT 1`)) > 0;
  const numbers = await context.tableIfCommon(
    sql`SELECT k, ${number} AS number, ${isEmpty} AS is_empty FROM (${query})`,
  );
  const undecided = numbers
    ? sql`SELECT k FROM ${numbers} WHERE (${answer(sql`number`)}) IS NOT TRUE`
    : sql`FROM (${query}) WHERE (${answer(number)}) IS NOT TRUE`;
  if (!(await hasRow(undecided))) return test;
  const isPlain = numbers && !(await hasRow(sql`FROM ${numbers} WHERE number IS NULL AND NOT is_empty`));
  // The sort gathers the few rows that are left, since a long expression costs much for each batch however small.
  const tested = sql`${numbers ? sql`FROM (${query}) SEMI JOIN (${undecided}) USING (k)` : undecided} ORDER BY k OFFSET 0`;
  return isPlain ? { verdict: answer(number), message: plain.message, tested } : { ...test, tested };
}

/** Stores the keys and messages of the rows that fail a check. `covered` are those of `rows` that it applies to. */
export async function applyCheck(
  check: Check,
  rule: Pick<ConstraintNode, 'name' | 'message' | 'severity'>,
  { rows, covered = rows }: { rows: Rows; covered?: Rows },
  context: Context,
): Promise<RuleResult> {
  const { constraintType } = check;
  const requirement = rule.message?.trim() && !rule.message.includes('${') ? rule.message : check.requirement;
  const result: RuleResult = {
    requirement: check.requirement,
    violations: [],
    accepted: [],
    unknown: 0,
    unknownRows: [],
    tests: check.tests,
    reconciled: check.reconciled,
  };
  const type = rule.severity === 'warn' ? 'W' : 'F';
  for (const test of check.tests) {
    const { verdict, message: usual, tested } = await narrowed(test, covered, context);
    const message = await locate({ field: 'message' }, () => messageSql(rule.message, rows.columns, usual));
    const table = await context.table(
      tested
        ? sql`
      SELECT k, n, CASE WHEN NOT verdict THEN coalesce(${message}, ${check.requirement}) END AS message
      FROM (SELECT *, (${verdict}) AS verdict FROM (${tested})) WHERE verdict IS NOT TRUE`
        : NO_FINDINGS,
    );
    const { count, unknown } = await context.row<{ count: number; unknown: number }>(
      sql`SELECT count(message)::DOUBLE AS count, (count(*) - count(message))::DOUBLE AS unknown FROM ${table}`,
    );
    const query = sql`SELECT * FROM ${table} WHERE message IS NOT NULL`;
    const marked = test.columns.map(({ name }) => name);
    result.violations.push({ node: rule.name, type, constraintType, requirement, query, count, rows, marked });
    result.unknown += unknown;
    result.unknownRows.push(sql`SELECT k, n FROM ${table} WHERE message IS NULL`);
  }
  if (check.rowless) {
    const query = sql`SELECT k, NULL::BIGINT AS n, message FROM (${check.rowless.query})`;
    const [{ rows: shown }, count] = [check.rowless, await context.count(query)];
    const marked = shown.columns.map(({ name }) => name);
    result.violations.push({
      node: rule.name,
      type,
      constraintType,
      requirement,
      query,
      count,
      rows: shown,
      marked,
      areRowless: true,
    });
  }
  return result;
}

export async function checkRule(rule: Rule, rows: Rows, context: CheckContext): Promise<RuleResult> {
  const covered = await coveredRows(rule.onlyWhen, rows, context.job);
  const check = await withProviso(
    await constraintKind(rule).check(rule, covered, { ...context, allRows: rows }),
    rule.onlyWhen,
  );
  const result = await applyCheck(check, rule, { rows, covered }, context.job);
  return { ...result, ...(await withoutAccepted(result.violations, rule.accepted, context)) };
}

/** A query for the keys of the rows that these errors reject, if they reject any. */
export function rejectedKeys(violations: readonly Violations[]): Sql | undefined {
  const rejecting = violations.filter(({ type, count, areRowless }) => type === 'F' && count > 0 && !areRowless);
  return rejecting.length > 0 ? unionAll(rejecting.map(({ query }) => sql`SELECT k FROM (${query})`)) : undefined;
}

/** Checks rules that all see the same rows, those that wait for the others last. A rule with no result was passed over. */
export async function checkTogether(
  rules: readonly Rule[],
  check: (rule: Rule, rejectedByOthers?: Sql) => Promise<RuleResult | undefined>,
): Promise<Map<Rule, RuleResult>> {
  const results = new Map<Rule, RuleResult | undefined>(rules.map((rule) => [rule, undefined]));
  const waits = (rule: Rule): boolean => constraintKind(rule).waits?.(rule) ?? false;
  for (const rule of rules) if (!waits(rule)) results.set(rule, await check(rule));
  const rejected = rejectedKeys([...results.values()].flatMap((result) => result?.violations ?? []));
  for (const rule of rules) if (waits(rule)) results.set(rule, await check(rule, rejected));
  return new Map([...results].filter((entry): entry is [Rule, RuleResult] => entry[1] !== undefined));
}
