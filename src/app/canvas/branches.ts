import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { blocksOf } from './blocks';

/** A flow with more rules than this, in several checkpoints, opens folded. */
const MOST_RULES_OPEN = 8;

/** A target, all whose rows reach it, and what follows it. */
export function branchOf(graph: Graph, target: FlowNode): Set<FlowNode> {
  const branch = new Set([target]);
  for (const at of branch) for (const input of graph.inputs(at)) branch.add(input);
  for (const next of graph.fed(target)) branch.add(next);
  return branch;
}

/** What a focus on one target hides: the nodes of the other branches. Those of no branch stay in view. */
export function hiddenBy(graph: Graph, focus: string | undefined): Set<FlowNode> {
  const target = graph.find(focus);
  if (!target) return new Set();
  const own = branchOf(graph, target);
  return new Set(graph.targets.flatMap((other) => [...branchOf(graph, other)].filter((node) => !own.has(node))));
}

/** The rules that are folded away when a flow opens, or a branch of it gets the focus. */
export function foldedAtFirst(graph: Graph, focus?: string): Set<string> {
  const stacks = blocksOf(graph).filter(({ isCheckpoint }) => isCheckpoint);
  const isLarge = stacks.length > 1 && stacks.flatMap(({ nodes }) => nodes).length > MOST_RULES_OPEN;
  const hidden = hiddenBy(graph, focus);
  const folded = isLarge ? stacks.filter(({ first }) => focus === undefined || hidden.has(first)) : [];
  return new Set(folded.flatMap(({ nodes }) => nodes.map(({ name }) => name)));
}
