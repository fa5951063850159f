import { printExpression } from '../../../expression/print';
import { withFields } from '../../../flow/edits';
import { condition, written } from '../../../nodes/condition';
import type { FlowNode } from '../../../nodes/kind';
import { kindOf } from '../../../nodes/registry';
import type { RuleEffect } from '../../../run/results';

const NEARLY_ALL = 0.9;
const FEWEST_ROWS = 3;

/** Empty cells say nothing of a rule's direction, so they are left out. */
export const failsNearlyAll = ({ passed, failed }: RuleEffect): boolean =>
  failed >= FEWEST_ROWS && failed >= NEARLY_ALL * (passed + failed);

/** An empty `rejectWhere` stays in the flow, since it holds the choice of "Reject when". */
export const conditionKeys = (rejects: boolean, text = ''): Record<string, unknown> =>
  rejects ? { where: undefined, rejectWhere: text } : { where: text || undefined, rejectWhere: undefined };

/** The rule the other way round. A range, pattern, list or date format becomes a condition; a key has no other way. */
export async function flipped(rule: FlowNode): Promise<FlowNode | undefined> {
  const kind = kindOf(rule);
  if (kind === condition) return withFields(rule, conditionKeys(!written(rule).rejects, written(rule).text));
  const tree = kind.role === 'constraint' && (await kind.condition?.(rule));
  if (!tree) return undefined;
  const ownKeys = Object.keys(kind.fields).filter((key) => !(key in condition.fields));
  return withFields(rule, {
    ...Object.fromEntries(ownKeys.map((key) => [key, undefined])),
    kind: condition.kind,
    // The condition blames the column that it names, also once it is edited.
    column: undefined,
    ...conditionKeys(true, printExpression(tree.expr)),
  });
}
