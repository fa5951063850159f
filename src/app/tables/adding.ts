import { Graph } from '../../flow/graph';
import { withLookup } from '../../flow/lookups';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { columnMatches } from '../../profile/column-matches';
import { pointsTo } from '../../profile/names';
import { usualSlot } from '../column-rules/placing';
import type { DraggedColumn } from '../palette/dragged';
import { useAnalysis } from '../state/analysis-store';
import { placeNodes } from '../state/node-actions';

/** The column of a table that its name makes the likeliest partner. */
export function likelyKey(column: string, table: string): string | undefined {
  const theirs = useAnalysis.getState().analysis.columns[table]?.out ?? [];
  const [match] = columnMatches(
    [{ name: column }],
    theirs.map((name) => ({ name })),
  );
  return match?.offered ?? theirs.find((key) => pointsTo(column, table, key));
}

/** Whether the dragged column's table is the one to look in: it is, if only the other's rows are on their way somewhere. */
export function isLookedIn(graph: Graph, source: string, table: string): boolean {
  const goesOn = (node?: FlowNode): boolean => !!node && (graph.fed(node).length > 0 || hasRole(node, 'target'));
  return !goesOn(graph.find(source)) && goesOn(graph.find(table));
}

/** Adds a lookup that matches a source's column with one of another table. */
export function addLookup({ name, source }: DraggedColumn, table: string, key = likelyKey(name, table)): void {
  placeNodes((flow) => {
    const graph = new Graph(flow);
    const [dragged, met] = [
      { node: source, column: name },
      { node: table, column: key ?? '' },
    ];
    const [ours, theirs] = key && isLookedIn(graph, source, table) ? [met, dragged] : [dragged, met];
    const slot = usualSlot(graph, graph.find(ours.node) as FlowNode);
    return withLookup(flow, slot, ours.column, { node: theirs.node, columns: theirs.column ? [theirs.column] : [] });
  });
}
