import { type ColumnKind, nameKey } from '../expression/column';
import type { FlowNode } from '../nodes/kind';
import type { Graph } from './graph';

export interface DeliveredColumn {
  name: string;
  kind: ColumnKind;
  filled: number;
}

/** What one source, or several together, deliver. */
export interface Delivered {
  rows: number;
  columns: DeliveredColumn[];
}

/** An empty column has no say in the type, and columns that disagree make text. */
function united(a: DeliveredColumn, b: DeliveredColumn): DeliveredColumn {
  const [kind = a.kind, other] = new Set([a, b].filter(({ filled }) => filled > 0).map((column) => column.kind));
  return { name: a.name, kind: other ? 'text' : kind, filled: a.filled + b.filled };
}

/** The columns of these sources, as they are called and put together where they reach `end`. */
export function deliveredTo(graph: Graph, end: FlowNode, sources: ReadonlyMap<FlowNode, Delivered>): Delivered {
  const columns = new Map<string, DeliveredColumn>();
  for (const [source, delivered] of sources) {
    const nameAt = graph.nameAt(source, end);
    for (const own of delivered.columns) {
      const column = { ...own, name: nameAt(own.name) };
      const known = columns.get(nameKey(column.name));
      columns.set(nameKey(column.name), known ? united(known, column) : column);
    }
  }
  return { rows: [...sources.values()].reduce((sum, { rows }) => sum + rows, 0), columns: [...columns.values()] };
}
