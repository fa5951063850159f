import { useMemo } from 'react';
import { type Delivered, deliveredTo } from '../../flow/delivered';
import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import type { SourceDescription } from '../../run/results';
import { useSourceDescriptions } from './source-description';

const deliveredBy = ({ facts, columns }: SourceDescription): Delivered => ({
  rows: facts.read - facts.unreadable,
  columns: columns.map(({ name, type, filled }) => ({ name, kind: type.kind, filled })),
});

interface Answer {
  /** Of the sources that have been read so far. There is none before the first. */
  delivered?: Delivered;
  loading: boolean;
  hasProblem: boolean;
}

/** The columns that all of a node's sources deliver, under the names that they have at that node. */
export function useDelivered(graph: Graph, node: FlowNode | undefined): Answer {
  const starts = useMemo(() => (node ? graph.starts(node) : []), [graph, node]);
  const answers = useSourceDescriptions(starts.map(({ name }) => name));
  return useMemo(() => {
    const read = starts.flatMap((start, i) => {
      const description = answers[i]?.description;
      return description ? [[start, deliveredBy(description)] as const] : [];
    });
    return {
      delivered: node && read.length > 0 ? deliveredTo(graph, node, new Map(read)) : undefined,
      loading: answers.some(({ loading }) => loading),
      hasProblem: answers.some(({ problem }) => problem),
    };
  }, [graph, node, starts, answers]);
}
