import type { Problem } from '../../errors/sluice-error';
import { rewired } from '../../flow/edits';
import { Graph } from '../../flow/graph';
import { wireProblem, withCombine } from '../../flow/wiring';
import { gathers } from '../../nodes/registry';
import { askIfCombined } from '../tables/CombineQuestion';
import { openLineUp } from '../tables/LineUp';
import { editFlow, useFlow } from './flow-store';
import { placeNodes } from './node-actions';
import { offerUndo } from './undo-offer';
import { show, useView } from './view-store';

function replaceWire(name: string, first: string, second: string): void {
  editFlow((flow) => rewired(flow, name, first, second));
  offerUndo(`${name} takes one wire, so its rows now come from ${second} and no longer from ${first}.`);
}

async function offerCombine(name: string, first: string, second: string): Promise<void> {
  const isCombined = await askIfCombined(name, first, second);
  const node = new Graph(useFlow.getState().flow).find(name);
  if (isCombined === undefined || !node) return;
  if (!isCombined) return replaceWire(name, first, second);
  placeNodes((flow) => withCombine(flow, node, second));
  const [combine = ''] = useView.getState().selected;
  show({ table: 'rows', node: combine });
  openLineUp(combine);
}

/** Wires a node to its input, or says why it cannot. With `mayCombine`, a second table need not replace the first. */
export function wireNode(name: string, from: string, mayCombine = false): Problem | undefined {
  const graph = new Graph(useFlow.getState().flow);
  const [input, node] = [graph.find(from), graph.find(name)];
  if (!input || !node || graph.inputs(node).includes(input)) return undefined;
  const problem = wireProblem(graph, input, node);
  if (problem) return problem;
  const [first] = graph.inputs(node);
  // A wire that only skips or takes in steps of the same path brings no second table.
  const isSamePath = first && (graph.path(first).includes(input) || graph.path(input).includes(first));
  if (!first || gathers(node)) editFlow((flow) => rewired(flow, name, undefined, from));
  else if (mayCombine && !isSamePath && !graph.publishes(node)) void offerCombine(name, first.name, from);
  else replaceWire(name, first.name, from);
  return undefined;
}
