import type { CombineNode } from '../nodes/combine';
import { type FlowNode, inputNames } from '../nodes/kind';
import { gathers, hasRole, kindOf } from '../nodes/registry';
import { idOf } from '../nodes/stewardship';
import type { Flow } from './flow';
import { Graph } from './graph';

/** `undefined` removes a key. */
export function withFields(node: FlowNode, values: Record<string, unknown>): FlowNode {
  const entries = Object.entries({ ...node, ...values }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as FlowNode;
}

export const mapNodes = (flow: Flow, change: (node: FlowNode) => FlowNode): Flow => ({
  ...flow,
  nodes: flow.nodes.map(change),
});

/** Sets keys of one node. `undefined` removes a key. */
export const setFields = (flow: Flow, name: string, values: Record<string, unknown>): Flow =>
  mapNodes(flow, (node) => (node.name === name ? withFields(node, values) : node));

/** `base`, or else `base_2`, `base_3` and so on. Names that differ only in case count as the same. */
export function freshName(flow: Flow, base: string): string {
  const taken = new Set(flow.nodes.map(({ name }) => name.toLowerCase()));
  let name = base;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${base}_${count}`;
  return name;
}

const hasId = (node: FlowNode): boolean => 'id' in kindOf(node).fields;

/** A new node must not get the rows or the errors of one that is known by the same id. */
function withOwnId({ nodes }: Flow, node: FlowNode): FlowNode {
  const isTaken = (id: string): boolean => nodes.some((other) => hasId(other) && idOf(other) === id);
  if (!hasId(node) || !isTaken(idOf(node))) return node;
  return withFields(node, { id: isTaken(node.name) ? crypto.randomUUID() : undefined });
}

/** Adds a node under the name that it has: take that from `freshName`. */
export const addNode = (flow: Flow, node: FlowNode): Flow => ({
  ...flow,
  nodes: [...flow.nodes, withOwnId(flow, node)],
});

type Redirect = (name: string) => string | undefined;

/** Points a node's wire and its reference elsewhere. */
export function redirected(node: FlowNode, wire: Redirect, reference: Redirect = wire): FlowNode {
  const kind = kindOf(node);
  const changes: Record<string, unknown> = {};
  const inputs = inputNames(node);
  if (inputs.some((name) => wire(name) !== name)) {
    const wired = [...new Set(inputs.flatMap((name) => wire(name) ?? []))];
    changes.from = gathers(node) && wired.length > 0 ? wired : wired[0];
    changes.renames = (node as CombineNode).renames?.flatMap((one) =>
      wire(one.from) === undefined ? [] : { ...one, from: wire(one.from) },
    );
  }
  const referenced = kind.reference?.(node);
  const key = Object.keys(kind.fields).find((candidate) => kind.fields[candidate]?.editor === 'reference');
  if (key && referenced !== undefined && reference(referenced) !== referenced) {
    const name = reference(referenced);
    changes[key] = name === undefined ? undefined : { ...(node[key] as object), node: name };
  }
  return Object.keys(changes).length > 0 ? withFields(node, changes) : node;
}

/** The node with a wire from `from`. Where it gathers, that takes the place of the one from `old`, or else joins the rest. */
export function withInput(node: FlowNode, from: string | undefined, old?: string): FlowNode {
  if (!gathers(node)) return withFields(node, { from });
  const inputs = inputNames(node);
  if (old === undefined || !inputs.includes(old))
    return from === undefined || inputs.includes(from) ? node : { ...node, from: [...inputs, from] };
  return redirected(
    node,
    (name) => (name === old ? from : name),
    (name) => name,
  );
}

/** Has a node take the rows of `to` in place of those of `from`. With no `to`, it cuts that wire. */
export const rewired = (flow: Flow, node: string, from: string | undefined, to: string | undefined): Flow =>
  mapNodes(flow, (one) => (one.name === node ? withInput(one, to, from) : one));

/** A target keeps its id, and so its rows. */
export function renamed(flow: Flow, name: string, to: string): Flow {
  const node = flow.nodes.find((other) => other.name === name && hasId(other));
  return setFields(namedAnew(flow, name, to), to, { id: node && idOf(node) !== to ? idOf(node) : undefined });
}

/** For a node that has become another rule, and so has none of the earlier one's errors. */
export function namedAnew(flow: Flow, name: string, to: string): Flow {
  const others = { ...flow, nodes: flow.nodes.filter((node) => node.name !== name) };
  const named = mapNodes(flow, (node) =>
    node.name === name ? withOwnId(others, withFields(node, { name: to, id: undefined })) : node,
  );
  return mapNodes(named, (node) => redirected(node, (other) => (other === name ? to : other)));
}

/** For any node: the nearest along its first inputs, itself included, that is not among `names`. */
export function bypassing(graph: Graph, names: readonly string[]): Redirect {
  return (name) => {
    const passed = new Set<FlowNode>();
    let node = graph.find(name);
    for (; node && names.includes(node.name) && !passed.has(node); node = graph.input(node)) passed.add(node);
    return passed.size === 0 ? name : node && !passed.has(node) ? node.name : undefined;
  };
}

/** Deletes nodes, and closes the gaps that they leave. */
export function removeNodes(flow: Flow, names: readonly string[]): Flow {
  const graph = new Graph(flow);
  const bypass = bypassing(graph, names);
  // No other node has a target's rows, so a key that looked there must be told where to look now.
  const lookIn: Redirect = (name) => {
    const node = graph.find(name);
    return node && names.includes(name) && hasRole(node, 'target') ? undefined : bypass(name);
  };
  const kept = flow.nodes.filter(({ name }) => !names.includes(name));
  return { ...flow, nodes: kept.map((node) => redirected(node, bypass, lookIn)) };
}
