import { type FlowNode, inputNames } from '../nodes/kind';
import { gathers, kindOf, placeOf, startsPath, takesRows } from '../nodes/registry';
import { addNode, bypassing, freshName, redirected, withFields, withInput } from './edits';
import type { Flow } from './flow';
import { parseFlow, printFlow } from './flow-file';
import { Graph } from './graph';
import { withoutCount } from './naming';
import { expectedSlot, openEnds, type Slot, slotAfter } from './wiring';

export interface Added {
  flow: Flow;
  names: string[];
}

/** The named nodes, wired to each other as their paths have them, and to nothing else. */
function excerpt(flow: Flow, names: readonly string[]): FlowNode[] {
  const others = flow.nodes.map(({ name }) => name).filter((name) => !names.includes(name));
  const bypass = bypassing(new Graph(flow), others);
  // A combine without any of its inputs would lose its renames, so it goes on naming them.
  const isCutOff = (node: FlowNode): boolean => gathers(node) && !inputNames(node).some((name) => bypass(name));
  return flow.nodes
    .filter(({ name }) => names.includes(name))
    .map((node) => withFields(node, { position: undefined }))
    .map((node) => (isCutOff(node) ? node : redirected(node, bypass, (name) => name)));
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
  const inputOfOld = new Map<string, { from?: string; old?: string }>();
  const isList = (node: FlowNode): boolean =>
    startsPath(node) && nodes.some((other) => graph.reference(other) === node);
  for (const start of nodes.filter(
    (node) => !graph.input(node) && takesRows(node) && !gathers(node) && !isList(node),
  )) {
    const [end, ...others] = nodes.filter((node) => graph.fed(node).length === 0 && graph.path(node)[0] === start);
    const rowEnd = others.length === 0 && graph.targetsOf(start).length === 0 ? end : undefined;
    const { from, to } = slotFor(start, rowEnd);
    const earlierRow = to.map((name) => inputOfOld.get(name)?.from).find(Boolean);
    inputOfCopy.set(start, earlierRow ?? from);
    if (rowEnd) for (const name of to) inputOfOld.set(name, { from: names.get(rowEnd.name), old: from });
  }

  const copies = nodes.map((node) => {
    const copy = redirected(
      node,
      (name) => names.get(name) ?? (flow.nodes.some((other) => other.name === name) ? name : undefined),
      (name) => names.get(name) ?? name,
    );
    const values = { ...takenIdentities(flow, node), name: names.get(node.name), position: undefined };
    return withFields(inputOfCopy.has(node) ? withInput(copy, inputOfCopy.get(node)) : copy, values);
  });
  const old = flow.nodes.map((node) => {
    const wire = inputOfOld.get(node.name);
    return wire ? withInput(node, wire.from, wire.old) : node;
  });
  return { flow: copies.reduce(addNode, { ...flow, nodes: old }), names: [...names.values()] };
}

/**
 * Where a copy goes by its original's place in `origin`. A row follows its last original, or fills the gap that was cut.
 * Copies that hold a target branch off beside theirs.
 */
function homeSlot(graph: Graph, origin: Graph, start: FlowNode, rowEnd?: FlowNode): Slot {
  const original = graph.find(rowEnd?.name);
  if (original && original.kind === rowEnd?.kind) return slotAfter(graph, original);
  const [first = start, last] = [origin.find(start.name), origin.find(rowEnd?.name)];
  const from = origin
    .path(first)
    .slice(0, -1)
    .findLast(({ name }) => graph.find(name))?.name;
  const followers = last ? origin.fed(last).flatMap(({ name }) => graph.find(name) ?? []) : [];
  return {
    from,
    to: followers
      .filter((node) => (from === undefined ? node.from === undefined : inputNames(node).includes(from)))
      .map(({ name }) => name),
  };
}

export function duplicated(flow: Flow, names: readonly string[]): Added {
  const graph = new Graph(flow);
  return addCopies(flow, excerpt(flow, names), (start, rowEnd) => homeSlot(graph, graph, start, rowEnd));
}

/** Nodes for the clipboard: a flow file that holds only them. */
export const copiedText = (flow: Flow, names: readonly string[]): string =>
  printFlow({ ...flow, nodes: excerpt(flow, names) });

interface Pasting {
  selected?: readonly string[];
  /** The target whose branch is shown alone. */
  branch?: string;
  /** This flow as it was when the nodes were copied, if they come from it. */
  origin?: Flow;
}

/**
 * Adds the nodes of a copied flow after the one node that is selected, unless that is one of them. Otherwise they go
 * where they came from, and if that is not known, stay loose sooner than join one of several branches. Other text is refused.
 */
export function pasted(flow: Flow, text: string, { selected = [], branch, origin }: Pasting = {}): Added {
  const { nodes } = parseFlow(text, 'The copied text');
  const graph = new Graph(flow);
  const [only] = selected.length === 1 ? selected : [];
  const isOriginal = origin && nodes.some(({ name }) => name === only);
  const before = origin && new Graph(origin);
  return addCopies(flow, nodes, (start, rowEnd) => {
    const home = before && homeSlot(graph, before, start, rowEnd);
    const input = graph.find(home?.from);
    const isInView = branch === undefined || (input && graph.targetsOf(input).some(({ name }) => name === branch));
    if (home && isInView && (only === undefined || isOriginal)) return home;
    const at = graph.find(selected.at(-1) ?? branch);
    const isClear = at !== undefined || graph.targets.length + openEnds(graph).length === 1;
    return isClear ? expectedSlot(graph, placeOf(start), at) : { to: [] };
  });
}
