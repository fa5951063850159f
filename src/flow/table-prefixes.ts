import { locate } from '../errors/sluice-error';
import { sameName } from '../expression/column';
import { parseExpression } from '../expression/parse';
import { columnUses, refusal } from '../expression/tree';
import type { FlowNode } from '../nodes/kind';
import { kindOf } from '../nodes/registry';
import type { Graph } from './graph';

/** The node of that name, where its rows neither reach `node` nor come from it. */
function stranger(name: string, node: FlowNode, graph: Graph): FlowNode | undefined {
  const exact = graph.find(name);
  const named = exact ? [exact] : graph.flow.nodes.filter((other) => sameName(other.name, name));
  const isOnPath = (other: FlowNode): boolean => graph.path(node).includes(other) || graph.path(other).includes(node);
  return named.some(isOnPath) ? undefined : named[0];
}

/** A table's name before a column is ignored, so that of another table would quietly mean the node's own column. */
export async function assertOwnPrefixes(
  node: FlowNode,
  columns: readonly { name: string }[],
  graph: Graph,
): Promise<void> {
  const { fields } = kindOf(node);
  for (const [field, { setBy = field }] of Object.entries(fields)) {
    const [text, editor] = [node[field], fields[setBy]?.editor];
    if ((editor !== 'sql' && editor !== 'condition') || typeof text !== 'string' || !text.includes('.')) continue;
    await locate({ field }, async () => {
      for (const use of columnUses(await parseExpression(text))) {
        const { table, name } = use;
        if (table === undefined || columns.some((column) => sameName(column.name, `${table}.${name}`))) continue;
        const other = stranger(table, node, graph) ?? stranger(table.replace(/.*\./, ''), node, graph);
        if (!other) continue;
        throw refusal(
          use,
          `${table}.${name} names ${other.name}, but only the columns of the rows that reach this node can be used here.`,
          `To look values up in ${other.name}, use a foreign key.`,
        );
      }
    });
  }
}
