import type { Graph } from '../../flow/graph';

/** The rows that leave a node, as a steward knows them: "crm after NN_EMAIL". */
export function tableCalled(graph: Graph, name: string): string {
  const node = graph.find(name);
  const table = node ? graph.tableOf(node).name : name;
  return table === name ? name : `${table} after ${name}`;
}
