import type { Problem } from '../errors/sluice-error';
import { combine } from '../nodes/combine';
import { correction } from '../nodes/correction';
import { firstInput, type FlowNode, type NodeKind } from '../nodes/kind';
import { hasRole, startsPath, stepKindOf, takesRows } from '../nodes/registry';
import { addNode, bypassing, freshName, mapNodes, redirected, rewired, withFields, withInput } from './edits';
import type { Flow } from './flow';
import { Graph } from './graph';

/** Why rows cannot go from one node to another, if they cannot. */
export function wireProblem(graph: Graph, from: FlowNode, to: FlowNode): Problem | undefined {
  if (hasRole(to, 'source'))
    return { cause: `${to.name} is a source: its rows come from its file.`, remedy: 'Wire to a rule or a target.' };
  if (!takesRows(to)) return { cause: `The rows of ${to.name} are its own.`, remedy: 'Wire to a rule or a target.' };
  if (graph.publishes(from))
    return { cause: `${from.name} follows a target, so the flow ends there.`, remedy: 'Wire from a node before it.' };
  if (hasRole(from, 'target') && (!stepKindOf(to)?.publisher || graph.fed(to).length > 0))
    return { cause: `${from.name} is a target, where the flow ends.`, remedy: 'Wire from a node before it.' };
  if (graph.path(from).includes(to))
    return { cause: `That would be a loop: rows would come back to ${to.name}.`, remedy: 'Wire to a later node.' };
  const needed = graph.needs(from).add(from);
  if (!needed.has(to)) return undefined;
  const dependsOnIt = (node: FlowNode | undefined): boolean => node === to || (!!node && graph.needs(node).has(to));
  return ownKeyProblem([...needed].find((node) => dependsOnIt(graph.reference(node))) ?? from);
}

const ownKeyProblem = ({ name }: FlowNode): Problem => ({
  cause: `${name} would look its key up in rows that depend on that very key.`,
  remedy: 'Keep it off the path to the node that it looks in.',
});

/** The names of the nodes that can feed this one. */
export function possibleInputs(flow: Flow, name: string): string[] {
  const graph = new Graph(flow);
  const node = graph.find(name);
  return flow.nodes.filter((from) => node && !wireProblem(graph, from, node)).map((from) => from.name);
}

/** A place on a path: after one node, and before those that it feeds there. */
export interface Slot {
  from?: string;
  to: string[];
}

export const slotAfter = (graph: Graph, node: FlowNode): Slot => ({
  from: node.name,
  to: graph.fed(node).map(({ name }) => name),
});

export const slotBefore = (node: FlowNode): Slot => ({ from: firstInput(node), to: [node.name] });

/** The nodes whose rows go nowhere yet. A table that is only looked up in is complete as it is. */
export function openEnds(graph: Graph): FlowNode[] {
  const { nodes } = graph.flow;
  const lookedIn = new Set(nodes.map((node) => graph.reference(node)));
  return nodes.filter(
    (node) => !hasRole(node, 'target') && !graph.publishes(node) && graph.fed(node).length === 0 && !lookedIn.has(node),
  );
}

/** Where a new node goes when nobody points at a place: after the selected node, or else at the end of the path. */
export function expectedSlot(graph: Graph, role: NodeKind['role'], selected?: FlowNode): Slot {
  if (selected && graph.publishes(selected)) return expectedSlot(graph, role, graph.input(selected));
  const ends = openEnds(graph);
  if (role === 'source') {
    const unfed = graph.flow.nodes.find((node) => node.from === undefined && !startsPath(node));
    return { to: unfed ? [unfed.name] : [] };
  }
  if (role === 'target') {
    // A list that a call fetches for a look-up is not what anybody means to load.
    const isList = selected && !hasRole(selected, 'source') && startsPath(selected) && graph.fed(selected).length === 0;
    const user = isList ? graph.flow.nodes.find((node) => graph.reference(node) === selected) : undefined;
    const at = user ?? selected;
    const end = ends.find((node) => at && graph.path(node).includes(at));
    const near = end ?? (user && graph.targetsOf(user)[0]) ?? at ?? ends[0] ?? graph.targets[0];
    return { from: near && hasRole(near, 'target') ? firstInput(near) : near?.name, to: [] };
  }
  const near = selected ?? graph.targets[0] ?? ends[0];
  if (!near) return { to: [] };
  if (hasRole(near, 'target')) return slotBefore(near);
  // A rule before the corrections would reject the very values that they mend.
  const [next, ...branches] = graph.fed(near);
  const skips =
    role === 'constraint' && !hasRole(near, role) && next?.kind === correction.kind && branches.length === 0;
  return skips ? expectedSlot(graph, role, next) : slotAfter(graph, near);
}

/** Takes a row of nodes out of its path, which closes behind it, and wires it into a slot. */
export function moveInto(flow: Flow, row: readonly string[], slot: Slot): Flow {
  const graph = new Graph(flow);
  const bypass = bypassing(graph, row);
  const last = graph.find(row.at(-1));
  const next = slot.to.flatMap((name) => {
    const node = graph.find(name);
    if (!node || !last || hasRole(last, 'target')) return [];
    return row.includes(name) ? slotAfter(graph, last).to : [name];
  });
  const entry = slot.from && bypass(slot.from);
  return mapNodes(flow, (node) => {
    const index = row.indexOf(node.name);
    if (index < 0) {
      const closed = redirected(node, bypass, (name) => name);
      return next.includes(node.name) ? withInput(closed, last?.name, entry) : closed;
    }
    const from = index > 0 ? row[index - 1] : entry;
    return withFields(withInput(node, takesRows(node) ? from : undefined, firstInput(node)), { position: undefined });
  });
}

/** Why an edit that moved nodes cannot stand: it made a key depend on itself. */
export function rewiringProblem(before: Flow, after: Flow): Problem | undefined {
  const looping = (graph: Graph): FlowNode[] =>
    graph.flow.nodes.filter((node) => graph.reference(node) && graph.needs(node).has(node));
  const known = new Set(looping(new Graph(before)).map(({ name }) => name));
  const key = looping(new Graph(after)).find(({ name }) => !known.has(name));
  return key && ownKeyProblem(key);
}

/** Puts a combine before a node, which takes the rows that reached that node and then those of `second`. */
export function withCombine(flow: Flow, node: FlowNode, second: string): { flow: Flow; names: string[] } {
  const name = freshName(flow, combine.prefix);
  const placed = moveInto(addNode(flow, { name, kind: combine.kind }), [name], slotBefore(node));
  return { flow: rewired(placed, name, undefined, second), names: [name] };
}
