import { assertOwnPrefixes } from '../../flow/table-prefixes';
import { noneOf, violationCount } from '../../nodes/rows';
import { checkRule, checkTogether, rejectedKeys, type Rule } from './checkpoint';
import type { Evaluator } from './evaluator';
import type { Stage } from './stage';

/** The path up to the end of a checkpoint. */
export async function checkpointStage(rules: Rule[], evaluation: Evaluator): Promise<Stage> {
  const { job, tally } = evaluation;
  const [first, last] = [rules[0], rules.at(-1)] as [Rule, Rule];
  const input = await evaluation.input(first);
  for (const rule of rules) tally.saw(rule, input.rows);
  const active = evaluation.onlyTarget(last)?.flowControl === false ? [] : rules.filter((rule) => rule.flow !== false);
  const blind = new Set<Rule>();
  const results = await checkTogether(active, (rule, rejected) =>
    evaluation.attempt(rule, `Check ${rule.name}`, async () => {
      await assertOwnPrefixes(rule, input.rows.columns, evaluation.graph);
      if (await evaluation.looksInWaitingRows(rule)) blind.add(rule);
      const rows = blind.has(rule) ? noneOf(input.rows) : input.rows;
      const result = await checkRule(rule, rows, evaluation.contextFor(rule, rejected, input));
      // While some rows wait, nothing can be said of which are not there.
      const isWhole = input.waiting === undefined && !blind.has(rule);
      return isWhole ? result : { ...result, violations: result.violations.filter(({ areRowless }) => !areRowless) };
    }),
  );

  const violations = [...results.values()].flatMap((result) => result.violations);
  const keys = rejectedKeys(violations);
  const left = keys ? await job.without(input.rows, keys) : input.rows;
  const unknown = { ...input.unknown };
  for (const [rule, result] of results) {
    tally.saw(rule, input.rows, {
      isApplied: true,
      violations: violationCount(result.violations),
      unknown: result.unknown,
      requirement: result.requirement,
    });
    const { reconciled, unused } = result;
    tally.note(rule, { reconciled, unused, accepted: violationCount(result.accepted) || undefined });
    if (result.unknown > 0) unknown[rule.name] = result.unknown;
  }
  // A row cannot pass until every rule has seen it.
  const [rows, waiting] = blind.size > 0 ? [noneOf(left), left.count + (input.waiting ?? 0)] : [left, input.waiting];
  for (const rule of waiting === undefined ? [] : rules) tally.note(rule, { isWaiting: true });
  const rejected = input.rows.count - left.count;
  tally.left(last, rows, rejected);
  const account = { ...input.account, rejected: input.account.rejected + rejected };
  const accepted = [...input.accepted, ...[...results.values()].flatMap((result) => result.accepted)];
  return { ...input, rows, waiting, account, unknown, accepted, violations: [...input.violations, ...violations] };
}
