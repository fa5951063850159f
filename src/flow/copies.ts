import type { FlowNode } from '../nodes/kind';
import { hasRole, kindOf } from '../nodes/registry';
import { addNode, bypassing, freshName, redirected, withFields } from './edits';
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

function takenIdentities({ nodes }: Flow, node: FlowNode): Record<string, undefined> {
  const taken = Object.entries(kindOf(node).fields).filter(
    ([key, { isIdentity }]) => isIdentity && nodes.some((other) => other[key] === node[key]),
  );
  return Object.fromEntries(taken.map(([key]) => [key, undefined]));
}

/**
 * Adds copies under fresh names, each path of them in the slot that `slotFor` gives it. A single row of rules and steps
 * is spliced in there; anything else branches off.
 */
function addCopies(flow: Flow, nodes: FlowNode[], slotFor: (start: FlowNode, rowEnd?: FlowNode) => Slot): Added {
  const names = new Map<string | undefined, string>();
  let named = flow;
  for (const node of nodes) {
    const isTaken = named.nodes.some(({ name }) => name === node.name);
    const name = isTaken ? freshName(named, withoutCount(node.name)) : node.name;
    names.set(node.name, name);
    named = addNode(named, { ...node, name });
  }

  const graph = new Graph({ ...flow, nodes });
  const inputOfCopy = new Map<FlowNode, string | undefined>();
  const inputOfOld = new Map<string, string | undefined>();
  for (const start of nodes.filter((node) => !graph.input(node) && !hasRole(node, 'source'))) {
    const [end, ...others] = nodes.filter((node) => graph.fed(node).length === 0 && graph.path(node)[0] === start);
    const rowEnd = end && others.length === 0 && !hasRole(end, 'target') ? end : undefined;
    const { from, to } = slotFor(start, rowEnd);
    const earlierRow = to.map((name) => inputOfOld.get(name)).find(Boolean);
    inputOfCopy.set(start, earlierRow ?? from);
    if (rowEnd) for (const name of to) inputOfOld.set(name, names.get(rowEnd.name));
  }

  const copies = nodes.map((node) =>
    withFields(
      redirected(node, (name) => names.get(name) ?? name),
      {
        ...takenIdentities(flow, node),
        name: names.get(node.name),
        from: names.get(node.from) ?? inputOfCopy.get(node),
        position: undefined,
      },
    ),
  );
  const old = flow.nodes.map((node) =>
    inputOfOld.has(node.name) ? { ...node, from: inputOfOld.get(node.name) } : node,
  );
  return { flow: copies.reduce(addNode, { ...flow, nodes: old }), names: [...names.values()] };
}

/** A row of copies follows its last original. Copies that hold a target branch off beside theirs. */
export function duplicated(flow: Flow, names: readonly string[]): Added {
  const graph = new Graph(flow);
  return addCopies(flow, excerpt(flow, names), (start, rowEnd) =>
    rowEnd ? slotAfter(graph, rowEnd) : { from: graph.find(start.name)?.from, to: [] },
  );
}

/** Nodes for the clipboard: a flow file that holds only them. */
export const copiedText = (flow: Flow, names: readonly string[]): string =>
  printFlow({ ...flow, nodes: excerpt(flow, names) });

/** Adds the nodes of a copied flow after the selected node. Other text is refused. */
export function pasted(flow: Flow, text: string, selected?: string): Added {
  const { nodes } = parseFlow(text, 'The copied text');
  const graph = new Graph(flow);
  return addCopies(flow, nodes, (start) => expectedSlot(graph, kindOf(start).role, graph.find(selected)));
}
