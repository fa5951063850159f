import type { FlowNode } from '../nodes/kind';
import type { Flow } from './flow';

/** All that a node does. Its wires are left out, since they change with the names of others. */
function settingsOf({ name: _name, from: _from, position: _position, ...settings }: FlowNode): string {
  return JSON.stringify(Object.entries(settings).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

/**
 * What the node `name` of `from` is called in `flow`, an earlier or a later state of the same flow. Under another name
 * it is known by its settings, so one that was both renamed and changed is not found.
 */
export function nameIn(flow: Flow, from: Flow, name: string): string | undefined {
  const has = ({ nodes }: Flow, wanted: string): boolean => nodes.some((node) => node.name === wanted);
  if (has(flow, name)) return name;
  const node = from.nodes.find((other) => other.name === name);
  if (!node) return undefined;
  const alike = (own: Flow, other: Flow): FlowNode[] =>
    own.nodes.filter((one) => !has(other, one.name) && settingsOf(one) === settingsOf(node));
  // Two branches may have the same rule, and a rename keeps their order.
  const [ours, theirs] = [alike(from, flow), alike(flow, from)];
  return ours.length === theirs.length ? theirs[ours.indexOf(node)]?.name : undefined;
}
