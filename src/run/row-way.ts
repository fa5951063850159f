import type { Flow } from '../flow/flow';
import { Graph } from '../flow/graph';
import type { FlowNode } from '../nodes/kind';
import { hasRole } from '../nodes/registry';
import type { NodeCounts } from './results';
import { rejectsTogether } from './steps';

export interface RowError {
  node: string;
  /** ODI_ERR_TYPE. */
  type: string;
  message: string;
}

export interface WayStep {
  node: FlowNode;
  /** `untold`: a filter may have taken the row out, which leaves no trace. */
  outcome: 'passed' | 'rejected' | 'warned' | 'skipped' | 'unreached' | 'untold';
  messages: string[];
}

/** One row's way from its source to a target, from what a run recorded: all that row's errors, and the nodes' counts. */
export function wayOf(flow: Flow, target: string, counts: Record<string, NodeCounts>, errors: RowError[]): WayStep[] {
  const graph = new Graph(flow);
  const end = graph.find(target);
  const path = end ? graph.path(end) : [];
  const lastSeen = path.findLastIndex(({ name }) => errors.some(({ node }) => node === name));
  let [isRejected, hasLeft, isUntold] = [false, false, false];
  return path.map((node, place): WayStep => {
    // The rules of a checkpoint all see a row, which leaves at its end. So do built-in services in a row.
    const pair = [path[place - 1] ?? node, node];
    hasLeft ||= isRejected && !pair.every((one) => hasRole(one, 'constraint')) && !pair.every(rejectsTogether);
    const own = errors.filter((error) => error.node === node.name);
    const rejects = own.some(({ type }) => type !== 'W');
    isRejected ||= rejects;
    isUntold ||= place > lastSeen && (counts[node.name]?.filtered ?? 0) > 0;
    const quiet = hasLeft ? 'unreached' : isUntold ? 'untold' : counts[node.name]?.isApplied ? 'passed' : 'skipped';
    const outcome = rejects ? 'rejected' : own.length > 0 ? 'warned' : quiet;
    return { node, outcome, messages: own.map(({ message }) => message) };
  });
}
