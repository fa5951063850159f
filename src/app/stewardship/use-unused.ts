import { useMemo } from 'react';
import type { FlowNode } from '../../nodes/kind';
import { own } from '../results/panel';
import { useAnalysis } from '../state/analysis-store';

/** Those of the nodes' exceptions or changes that apply to no row. None while that is being counted. */
export function useUnused<Item>(nodes: readonly FlowNode[], itemsOf: (node: FlowNode) => Item[]): Set<Item> {
  const counts = useAnalysis(({ analysis, fresh }) => (fresh ? analysis.counts : undefined));
  return useMemo(() => {
    const unusedIn = (node: FlowNode): Item[] => {
      const { unused = [], isWaiting } = own(counts, node.name) ?? {};
      const items = itemsOf(node);
      return isWaiting ? [] : unused.flatMap((place) => items[place] ?? []);
    };
    return new Set(nodes.flatMap(unusedIn));
  }, [nodes, itemsOf, counts]);
}
