import { sql } from '../../database/sql';
import { assertOwnPrefixes } from '../../flow/table-prefixes';
import { cellsOf } from '../../nodes/keys';
import { hasRole, isEnabled } from '../../nodes/registry';
import type { Violations } from '../../nodes/rows';
import { wholeOf } from '../loading/load';
import { asFlowRows, onTargetRows } from '../loading/target-rows';
import { checkRule, checkTogether } from './checkpoint';
import type { Evaluation } from './evaluation';
import type { Target } from './evaluator';

/** Checks the whole target, as the load leaves it, with the constraints that all its rows went through. */
export async function staticErrors(target: Target, evaluation: Evaluation): Promise<Violations[]> {
  if (!target.staticControl) return [];
  const { graph, job } = evaluation;
  const load = await evaluation.load(target);
  const whole = await wholeOf(load);
  const numbered = {
    ...whole,
    query: await job.renumbered(sql.join(cellsOf(whole.columns)), whole.query),
    keyLimit: whole.count,
    dropped: undefined,
    origins: undefined,
  };
  const rows = await asFlowRows(target, numbered, load.stage, job);

  const rules = graph
    .spine(target)
    .filter((node) => hasRole(node, 'constraint') && isEnabled(node) && node.static !== false);
  const remedy = "Add it to the target's columns, or switch this rule off for static control.";
  const results = await checkTogether(rules, (rule, rejected) =>
    evaluation.traced(rule, `Check ${rule.name} on ${target.name}`, async () => {
      await assertOwnPrefixes(rule, rows.columns, graph);
      return onTargetRows(target, remedy, () => checkRule(rule, rows, evaluation.contextFor(rule, rejected)));
    }),
  );
  return [...results.values()].flatMap(({ violations }) =>
    violations.map((found) => ({ ...found, type: 'S' as const })),
  );
}
