import type { FlowNode } from '../nodes/kind';
import { hasRole, kindOf } from '../nodes/registry';
import { addNode, bypassing, freshName, mapNodes, redirected, withFields } from './edits';
import { parseFlow, printFlow } from './flow-file';
import type { Flow } from './flow';
import { Graph } from './graph';
import { withoutCount } from './naming';
import { expectedSlot, type Slot, slotAfter } from './wiring';

export interface Added {
  flow: Flow;
  names: string[];
}

/** The named nodes, wired to each other as their paths have them, and to nothing else. */
function excerpt(flow: Flow, names: readonly string[]): FlowNode[] {
  const others = flow.nodes.map(({ name }) => name).filter((name) => !names.includes(name));
  const bypass = bypassing(new Graph(flow), others);
  return flow.nodes
    .filter(({ name }) => names.includes(name))
    .map((node) => redirected(withFields(node, { position: undefined }), bypass, (name) => name));
}

/** Adds copies under fresh names. If they form one row of rules and steps it is spliced in; otherwise they branch off. */
function addCopies(flow: Flow, nodes: readonly FlowNode[], slot: Slot): Added {
  const names = new Map<string, string>();
  let named = flow;
  for (const node of nodes) {
    const isTaken = named.nodes.some(({ name }) => name === node.name);
    const name = isTaken ? freshName(named, withoutCount(node.name)) : node.name;
    names.set(node.name, name);
    named = addNode(named, { ...node, name });
  }
  const copies = nodes.map((node) => {
    const from = hasRole(node, 'source') ? undefined : (names.get(node.from ?? '') ?? slot.from);
    const copy = redirected(node, (name) => names.get(name) ?? name);
    return withFields(copy, { name: names.get(node.name), from, position: undefined });
  });
  const [end, ...otherEnds] = copies.filter(({ name }) => !copies.some(({ from }) => from === name));
  const isRow = otherEnds.length === 0 && !copies.some((node) => hasRole(node, 'source') || hasRole(node, 'target'));
  const opened = mapNodes(flow, (node) =>
    end && isRow && slot.to.includes(node.name) ? { ...node, from: end.name } : node,
  );
  return { flow: { ...flow, nodes: [...opened.nodes, ...copies] }, names: [...names.values()] };
}

/** Copies of rules and steps follow the last original on their path. A copy that holds a target branches off. */
export function duplicated(flow: Flow, names: readonly string[]): Added {
  const graph = new Graph(flow);
  const nodes = excerpt(flow, names);
  const copied = new Graph({ ...flow, nodes });
  const starts = nodes.filter((node) => node.from === undefined);
  // One part at a time, so that each lands beside its own originals.
  return starts.reduce<Added>(
    (added, start) => {
      const part = nodes.filter((node) => copied.path(node)[0] === start);
      const [end, ...otherEnds] = part.filter((node) => copied.fed(node).length === 0);
      const last = otherEnds.length === 0 && end && !hasRole(end, 'target') ? graph.find(end.name) : undefined;
      const slot = last ? slotAfter(graph, last) : { from: graph.find(start.name)?.from, to: [] };
      const next = addCopies(added.flow, part, slot);
      return { flow: next.flow, names: [...added.names, ...next.names] };
    },
    { flow, names: [] },
  );
}

/** Nodes for the clipboard: a flow file that holds only them. */
export const copiedText = (flow: Flow, names: readonly string[]): string =>
  printFlow({ ...flow, nodes: excerpt(flow, names) });

/** Adds the nodes of a copied flow after the selected node. Other text is refused. */
export function pasted(flow: Flow, text: string, selected?: string): Added {
  const { nodes } = parseFlow(text, 'The copied text');
  const graph = new Graph(flow);
  const role = nodes.some((node) => kindOf(node).role === 'target') && nodes.length === 1 ? 'target' : 'step';
  return addCopies(flow, nodes, expectedSlot(graph, role, graph.find(selected)));
}
