import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { Analysis } from '../../run/results';

/** Whether an error limit, or a step that fails the rows as a whole, may stop the load of rows that pass, or a database may refuse some. */
export function mayStopLoad(target: FlowNode, graph: Graph, { accounts, counts }: Analysis): boolean {
  const failsWhole = (step: FlowNode): boolean => {
    const own = counts[step.name];
    return hasRole(step, 'step') && step.severity !== 'warn' && !!own && own.violations > own.rejected;
  };
  const hasErrors = (accounts[target.name]?.violations ?? 0) > 0;
  const hasUncounted = counts[target.name]?.tableRules?.some(({ failed }) => failed === undefined) ?? false;
  return hasUncounted || (target.maxErrors !== undefined && hasErrors) || graph.path(target).some(failsWhole);
}
