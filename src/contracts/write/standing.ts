import { unfit } from '../../errors/omission';
import { sameName } from '../../expression/column';
import type { Graph } from '../../flow/graph';
import { writtenBy } from '../../flow/loading';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, isEnabled } from '../../nodes/registry';

/** A correction mends single cells, so the rules behind it still say what the file should hold. */
export const reshapes = (node: FlowNode): boolean =>
  hasRole(node, 'step') && isEnabled(node) && node.kind !== 'table-check' && node.kind !== 'correction';

const rejectsRows = (node: FlowNode): boolean =>
  hasRole(node, 'constraint') && isEnabled(node) && node.severity !== 'warn' && node.flow !== false;

/** A contract speaks of a file as it is delivered, so these columns must reach the node as the file has them. */
export function assertAsDelivered(graph: Graph, node: FlowNode, columns: readonly string[]): void {
  for (const step of graph.path(node).filter(reshapes)) {
    if (step.kind === 'filter') unfit(`It depends on the rows that ${step.name} lets through.`);
    const written = columns.find((column) => writtenBy(step).some((name) => sameName(name, column)));
    if (written) unfit(`It depends on ${written} as ${step.name} writes it.`);
  }
}

/** A rule that compares rows must see all of them. */
export function assertSeesAllRows(graph: Graph, node: FlowNode): void {
  const together = new Set(graph.checkpoint(node));
  const earlier = graph.path(node).find((other) => !together.has(other) && (rejectsRows(other) || reshapes(other)));
  if (earlier) unfit(`It sees only the rows that get past ${earlier.name}.`);
}
