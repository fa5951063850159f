import type { FlowNode } from '../nodes/kind';

export const FLOW_VERSION = 1;

export interface Flow {
  version: typeof FLOW_VERSION;
  name: string;
  nodes: FlowNode[];
}

export const emptyFlow = (name: string): Flow => ({ version: FLOW_VERSION, name, nodes: [] });

/** Equal for two flows that differ only in where their nodes are drawn. */
export const meaningOf = (flow: Flow): string =>
  JSON.stringify([flow.name, flow.nodes.map((node) => ({ ...node, position: undefined }))]);
