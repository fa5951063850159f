import type { Problem } from '../../errors/sluice-error';
import { sameName } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import type { CombineNode } from '../../nodes/combine';
import type { FlowNode } from '../../nodes/kind';

/** The node that lacks a problem's column, where that is a table which the node looks in, or one of its several inputs. */
export function lackingSide(graph: Graph, node: FlowNode, { field, missingColumn }: Problem): FlowNode | undefined {
  if (field === 'references' || field === 'bring') return graph.reference(node);
  const { renames = [] } = node as CombineNode;
  return graph.find(renames.find(({ column }) => sameName(column, missingColumn?.name ?? ''))?.from);
}
