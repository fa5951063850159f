import type { Graph } from '../../flow/graph';
import { looseEnds } from '../../flow/problems';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, isEnabled } from '../../nodes/registry';
import type { Analysis } from '../../run/results';

/** Why a rule checks no row on its way, if it has been switched off in one way or another. */
export function whySkipped(graph: Graph, node: FlowNode): string | undefined {
  if (!isEnabled(node)) return 'This rule is off, so it checks nothing.';
  const [target, ...others] = graph.targetsOf(node);
  const isSkipped = node.flow === false || (others.length === 0 && target?.flowControl === false);
  return isSkipped && hasRole(node, 'constraint')
    ? "Flow control skips this rule. The target's Controls switch it back on."
    : undefined;
}

/** Whether the analysis tried the node on the rows. One that it passed over has counts too, all zero. */
export function wasChecked(graph: Graph, node: FlowNode, { counts, problems }: Analysis): boolean {
  if (!Object.hasOwn(counts, node.name) || whySkipped(graph, node)) return false;
  const harmless = new Set(looseEnds(graph).map(({ cause }) => cause));
  return problems.every((problem) => problem.node !== node.name || harmless.has(problem.cause));
}
