import { sameName } from '../../expression/column';
import type { Added } from '../../flow/copies';
import { addNode, freshName } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { newName } from '../../flow/naming';
import { moveInto, openEnds, type Slot, slotAfter, slotBefore } from '../../flow/wiring';
import { CONSTRAINT_FIELDS } from '../../nodes/constraint';
import { isEmptyValue } from '../../nodes/field';
import type { FlowNode } from '../../nodes/kind';
import { gathers, hasRole, isEnabled, kindOf } from '../../nodes/registry';
import { target } from '../../nodes/target';

/** Where a rule on a node's rows goes when nobody points at a place: at the end of the next checkpoint, if one comes before other rows join. */
export function usualSlot(graph: Graph, node: FlowNode): Slot {
  if (hasRole(node, 'target')) return slotBefore(node);
  const line = new Set([node]);
  let lastRule: FlowNode | undefined;
  for (const at of line) {
    if (hasRole(at, 'constraint')) lastRule = at;
    else if (lastRule) break;
    const [next, ...branches] = graph.fed(at);
    if (next && branches.length === 0 && !gathers(next)) line.add(next);
  }
  return slotAfter(graph, lastRule ?? node);
}

/** Gives a rule's rows a target, so that the flow can run, unless they have one or are only looked up in. */
export function withTarget(flow: Flow, name: string): Flow {
  const graph = new Graph(flow);
  const rule = graph.find(name);
  const isCheck = rule?.from !== undefined && (kindOf(rule).group === 'Constraints' || rule.service !== undefined);
  const end = isCheck && openEnds(graph).find((open) => graph.path(open).includes(rule));
  return end ? addNode(flow, { name: newName(flow, target, end.name), kind: target.kind, from: end.name }) : flow;
}

export function withRule(flow: Flow, rule: FlowNode, slot: Slot): Added {
  const name = freshName(flow, rule.name);
  return { flow: moveInto(addNode(flow, { ...rule, name }), [name], slot), names: [name] };
}

function testOf(rule: FlowNode): string {
  const own = Object.entries(kindOf(rule).fields).filter(([key]) => !(key in CONSTRAINT_FIELDS));
  return JSON.stringify([rule.onlyWhen, ...own.map(([key, field]) => rule[key] ?? field.default)]);
}

/** The rule, on any path through `node`, that already tests the same, whatever its name and message. One that is on goes first. */
export function twinOf(graph: Graph, node: FlowNode, rule: FlowNode): FlowNode | undefined {
  const later = new Set([node]);
  for (const at of later) for (const next of graph.fed(at)) later.add(next);
  const test = testOf(rule);
  const twins = [...graph.path(node), ...later].filter((other) => other.kind === rule.kind && testOf(other) === test);
  return twins.find(isEnabled) ?? twins[0];
}

/** The settings with which a rule would take in a column, if it has room for one. */
export function takingColumn(rule: FlowNode, column: string): Record<string, unknown> | undefined {
  const kind = kindOf(rule);
  const takers = Object.entries(kind.fields).filter(
    ([, { editor, required }]) => required && /^columns?$/.test(editor ?? ''),
  );
  const [key, field] = takers.find(([at, { editor }]) => editor === 'columns' || isEmptyValue(rule[at])) ?? [];
  if (key === undefined) return undefined;
  const isList = field?.editor === 'columns';
  if (isEmptyValue(rule[key])) return { [key]: isList ? [column] : column };
  // A foreign key's columns go in pairs with those that it looks in.
  if (!isList || kind.reference) return undefined;
  const columns = rule[key] as string[];
  return columns.some((other) => sameName(other, column)) ? undefined : { [key]: [...columns, column] };
}
