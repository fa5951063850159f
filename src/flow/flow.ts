import type { FlowNode } from '../nodes/kind';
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

/** Equal for two flows that differ only in where their nodes are drawn. */
export const meaningOf = (flow: Flow): string =>
  JSON.stringify([flow.name, flow.services, flow.nodes.map((node) => ({ ...node, position: undefined }))]);
