import { type ColumnKind, sameName } from '../../expression/column';
import { writtenOn } from '../../flow/loading';
import { useDelivered } from '../state/use-delivered';
import { useGraph } from './use-graph';

/** The type of each column at a node. That of a column which was worked out on the way is not known. */
export function useColumnKinds(name: string): (column: string) => ColumnKind | undefined {
  const graph = useGraph();
  const node = graph.find(name);
  const { delivered } = useDelivered(graph, node);
  const written = node ? writtenOn(graph, node) : [];
  return (column) =>
    written.some((other) => sameName(other.name, column))
      ? undefined
      : delivered?.columns.find((other) => sameName(other.name, column))?.kind;
}
