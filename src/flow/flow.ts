import type { CellChange } from '../nodes/correction';
import type { FlowNode } from '../nodes/kind';
import type { TargetNode } from '../nodes/target';
import type { ServiceDefinition } from '../services/definition';

export const FLOW_VERSION = 1;

export interface Flow {
  version: typeof FLOW_VERSION;
  name: string;
  nodes: FlowNode[];
  /** Its own copies of the custom services that it uses. */
  services?: ServiceDefinition[];
}

export const emptyFlow = (name: string): Flow => ({ version: FLOW_VERSION, name, nodes: [] });

/** What a change does, whoever made it and why. */
export const effectOf = ({ column, was, to, row }: CellChange): unknown[] => [column, was, to, row];

function withoutNotes(node: FlowNode): object {
  const closings = (node as TargetNode).remarks?.filter(({ closedAfter }) => closedAfter !== undefined);
  const changes = (node.changes as CellChange[] | undefined)?.map(effectOf);
  const { position: _position, remarks: _remarks, changes: _changes, goal: _goal, ...rest } = node;
  return [rest, changes, closings?.length ? closings : undefined];
}

/** Equal for two flows that differ only in where their nodes are drawn, in goals, in comments on errors, or in the reasons for corrections. */
export const meaningOf = (flow: Flow): string =>
  JSON.stringify([flow.name, flow.services, flow.nodes.map(withoutNotes)]);
