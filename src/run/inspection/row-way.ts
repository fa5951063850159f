import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { fileLabels } from '../../nodes/origins';
import { hasRole } from '../../nodes/registry';
import { rejectsTogether } from '../evaluation/steps';
import type { NodeCounts } from '../results';

export interface RowError {
  node: string;
  /** ODI_ERR_TYPE. */
  type: string;
  message: string;
  /** ODI_SOURCE. */
  file?: string;
}

export interface WayStep {
  node: FlowNode;
  /** `untold`: a filter may have taken the row out, which leaves no trace. */
  outcome: 'passed' | 'rejected' | 'warned' | 'skipped' | 'unreached' | 'untold';
  messages: string[];
}

interface Fate {
  isRejected: boolean;
  hasLeft: boolean;
  isUntold: boolean;
}

/** The rules of a checkpoint all see a row, which leaves at its end. So do built-in services in a row. */
const seeTogether = (pair: FlowNode[]): boolean =>
  pair.every((one) => hasRole(one, 'constraint')) || pair.every(rejectsTogether);

/** Where a row may have started. That of a recycled row is known only by the nodes that found its errors. */
function startsOf(graph: Graph, end: FlowNode, { origins = [] }: Partial<NodeCounts>, errors: RowError[]): FlowNode[] {
  const source = origins[fileLabels(origins).indexOf(errors[0]?.file ?? '')]?.source;
  const finders = errors.flatMap(({ node }) => graph.find(node) ?? []);
  return graph
    .starts(end)
    .filter((start) => (source ? start.name === source : finders.every((node) => graph.reached(start).has(node))));
}

/** One row's way from its source to a target, from what a run recorded: all that row's errors, and the nodes' counts. */
export function wayOf(flow: Flow, target: string, counts: Record<string, NodeCounts>, errors: RowError[]): WayStep[] {
  const graph = new Graph(flow);
  const end = graph.find(target);
  if (!end) return [];
  const reached = startsOf(graph, end, counts[target] ?? {}, errors).map((start) => graph.reached(start));
  const path = graph.path(end).filter((node) => reached.every((nodes) => nodes.has(node)));
  const lastSeen = path.findLastIndex(({ name }) => errors.some(({ node }) => node === name));
  const fates = new Map<FlowNode, Fate>();
  return path.map((node, place): WayStep => {
    const inputs = graph.inputs(node).filter((input) => fates.has(input));
    const from = inputs.find((input) => !fates.get(input)?.isRejected) ?? inputs[0] ?? node;
    const before = fates.get(from) ?? { isRejected: false, hasLeft: false, isUntold: false };
    const own = errors.filter((error) => error.node === node.name);
    const rejects = own.some(({ type }) => type !== 'W');
    const hasLeft = before.hasLeft || (before.isRejected && !seeTogether([from, node]));
    const isUntold = before.isUntold || (place > lastSeen && (counts[node.name]?.filtered ?? 0) > 0);
    fates.set(node, { isRejected: before.isRejected || rejects, hasLeft, isUntold });
    const quiet = hasLeft ? 'unreached' : isUntold ? 'untold' : counts[node.name]?.isApplied ? 'passed' : 'skipped';
    const outcome = rejects ? 'rejected' : own.length > 0 ? 'warned' : quiet;
    return { node, outcome, messages: own.map(({ message }) => message) };
  });
}
