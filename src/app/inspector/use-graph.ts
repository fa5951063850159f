import { useMemo } from 'react';
import { Graph } from '../../flow/graph';
import { useFlow } from '../state/flow-store';

export function useGraph(): Graph {
  const flow = useFlow((state) => state.flow);
  return useMemo(() => new Graph(flow), [flow]);
}
