import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, isEnabled } from '../../nodes/registry';

/** Why a rule checks no row on its way, if it has been switched off in one way or another. */
export function whySkipped(graph: Graph, node: FlowNode): string | undefined {
  if (!isEnabled(node)) return 'This rule is off, so it checks nothing.';
  const [target, ...others] = graph.targetsOf(node);
  const isSkipped = node.flow === false || (others.length === 0 && target?.flowControl === false);
  return isSkipped && hasRole(node, 'constraint')
    ? "Flow control skips this rule. The target's Controls switch it back on."
    : undefined;
}
