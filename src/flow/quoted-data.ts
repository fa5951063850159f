import { isEmptyValue } from '../nodes/field';
import type { FlowNode } from '../nodes/kind';
import { kindOf } from '../nodes/registry';
import { mapNodes, withFields } from './edits';
import type { Flow } from './flow';

export const quotingKeys = (node: FlowNode): string[] =>
  Object.entries(kindOf(node).fields).flatMap(([key, { holdsData }]) =>
    holdsData && !isEmptyValue(node[key]) ? key : [],
  );

/** The names of the nodes that quote values from the data. */
export const quotingNodes = ({ nodes }: Flow): string[] =>
  nodes.filter((node) => quotingKeys(node).length > 0).map(({ name }) => name);

export const withoutQuotedData = (flow: Flow): Flow =>
  mapNodes(flow, (node) => withFields(node, Object.fromEntries(quotingKeys(node).map((key) => [key, undefined]))));
