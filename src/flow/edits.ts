import type { Flow } from './flow';

/** Sets keys of one node. `undefined` removes a key. */
export function setFields(flow: Flow, name: string, values: Record<string, unknown>): Flow {
  const nodes = flow.nodes.map((node) => {
    if (node.name !== name) return node;
    const entries = Object.entries({ ...node, ...values }).filter(([, value]) => value !== undefined);
    return Object.fromEntries(entries) as typeof node;
  });
  return { ...flow, nodes };
}
