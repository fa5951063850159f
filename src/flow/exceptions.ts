import { coverOf, type Exception } from '../nodes/exceptions';
import type { FlowNode } from '../nodes/kind';
import type { Remark, TargetNode } from '../nodes/target';
import { mapNodes, withFields } from './edits';
import type { Flow } from './flow';

export const exceptionsOf = (rule: FlowNode | undefined): Exception[] =>
  (rule?.accepted as Exception[] | undefined) ?? [];

export const remarksOf = (target: TargetNode | undefined): Remark[] => target?.remarks ?? [];

/** An empty list leaves the flow. */
const withList = (flow: Flow, name: string, key: string, listOf: (node: FlowNode) => unknown[]): Flow =>
  mapNodes(flow, (node) => {
    if (node.name !== name) return node;
    const list = listOf(node);
    return withFields(node, { [key]: list.length > 0 ? list : undefined });
  });

/** A new exception takes the place of one for the very same rows. */
export const withExceptions = (flow: Flow, rule: string, exceptions: readonly Exception[]): Flow =>
  withList(flow, rule, 'accepted', (node) => [
    ...new Map([...exceptionsOf(node), ...exceptions].map((one) => [coverOf(one), one])).values(),
  ]);

export function withoutExceptions(flow: Flow, rule: string, exceptions: readonly Exception[]): Flow {
  const gone = new Set(exceptions);
  return withList(flow, rule, 'accepted', (node) => exceptionsOf(node).filter((one) => !gone.has(one)));
}

const sayingOf = ({ error, comment, closedAfter, by }: Remark): string =>
  JSON.stringify([error, comment?.trim(), closedAfter, by]);

/** What the same person has said of an error already is not added again. */
export const withRemarks = (flow: Flow, target: string, remarks: readonly Remark[]): Flow =>
  withList(flow, target, 'remarks', (node) => {
    const said = new Map<string, Remark>();
    for (const one of [...remarksOf(node), ...remarks]) if (!said.has(sayingOf(one))) said.set(sayingOf(one), one);
    return [...said.values()];
  });

export function withoutRemarks(flow: Flow, target: string, remarks: readonly Remark[]): Flow {
  const gone = new Set(remarks);
  return withList(flow, target, 'remarks', (node) => remarksOf(node).filter((one) => !gone.has(one)));
}
