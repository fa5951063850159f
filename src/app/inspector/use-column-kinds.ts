import { type ColumnKind, sameName } from '../../expression/column';
import { writtenBy } from '../../flow/loading';
import { useSourceDescription } from '../state/source-description';
import { useGraph } from './use-graph';

/** The type of each column at a node. That of a column which was worked out on the way is not known. */
export function useColumnKinds(name: string): (column: string) => ColumnKind | undefined {
  const graph = useGraph();
  const node = graph.find(name);
  const path = node ? graph.path(node) : [];
  const { description } = useSourceDescription(path[0]?.name);
  const written = path.flatMap(writtenBy);
  return (column) =>
    written.some((other) => sameName(other, column))
      ? undefined
      : description?.columns.find((other) => sameName(other.name, column))?.type.kind;
}
