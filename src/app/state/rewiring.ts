import type { Problem } from '../../errors/sluice-error';
import { Graph } from '../../flow/graph';
import { wired, wireProblem } from '../../flow/wiring';
import type { FlowNode } from '../../nodes/kind';
import { editFlow, useFlow } from './flow-store';
import { offerUndo } from './undo-offer';

/** A node takes its rows from one other, so a second wire replaces the first. */
function wireSecond(node: FlowNode, first: FlowNode, second: FlowNode): void {
  editFlow((flow) => wired(flow, node.name, second.name));
  offerUndo(`${node.name} takes one wire, so its rows now come from ${second.name} and no longer from ${first.name}.`);
}

/** Wires a node to its input, or says why it cannot. */
export function wireNode(name: string, from: string): Problem | undefined {
  const graph = new Graph(useFlow.getState().flow);
  const [input, node] = [graph.find(from), graph.find(name)];
  if (!input || !node || graph.inputs(node).includes(input)) return undefined;
  const problem = wireProblem(graph, input, node);
  if (problem) return problem;
  const [first] = graph.inputs(node);
  if (first) wireSecond(node, first, input);
  else editFlow((flow) => wired(flow, name, from));
  return undefined;
}
