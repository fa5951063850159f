import { setFields } from '../../flow/edits';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import { editFlow } from '../state/flow-store';
import { setNodeFields } from '../state/node-actions';

/** A value that equals its default is left out of the flow. */
function stored(node: FlowNode, values: Record<string, unknown>): Record<string, unknown> {
  const { fields } = kindOf(node);
  const entries = Object.entries(values);
  return Object.fromEntries(entries.map(([key, value]) => [key, value === fields[key]?.default ? undefined : value]));
}

export const setValues = (node: FlowNode, values: Record<string, unknown>, gesture?: string): void =>
  setNodeFields(node.name, stored(node, values), gesture);

export const setInAll = (nodes: readonly FlowNode[], key: string, value: unknown, gesture?: string): void =>
  editFlow(
    (flow) => nodes.reduce((edited, node) => setFields(edited, node.name, stored(node, { [key]: value })), flow),
    gesture,
  );

export const valueOf = (node: FlowNode, key: string): unknown => node[key] ?? kindOf(node).fields[key]?.default;

export const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);
