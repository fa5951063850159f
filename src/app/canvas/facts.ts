import { useEffect } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { describeProblem } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { flowProblems } from '../../flow/problems';
import { withCallsOf } from '../services/node/waiting';
import { useAnalysis } from '../state/analysis-store';
import { countedOnSample, useCopies } from '../state/copies';
import { useFlow } from '../state/flow-store';
import { useLastRun } from '../state/run-store';
import type { Facts } from './captions';

const factsOfFlow = (flow: Flow): Pick<Facts, 'graph' | 'flowProblems' | 'sampled'> => ({
  graph: new Graph(flow),
  flowProblems: flowProblems(flow),
  sampled: countedOnSample(flow),
});

const useAllFacts = create<Facts>()(() => ({
  ...factsOfFlow(useFlow.getState().flow),
  analysis: useAnalysis.getState().analysis,
  dataProblems: [],
  stale: false,
}));

useFlow.subscribe(({ flow }, before) => {
  if (flow !== before.flow) useAllFacts.setState(factsOfFlow(flow));
});

useCopies.subscribe(() => useAllFacts.setState({ sampled: countedOnSample(useFlow.getState().flow) }));

useAnalysis.subscribe(({ analysis }, before) => {
  if (analysis === before.analysis) return;
  // Sifted against the flow that was analysed, so that a setting just filled in does not flash as a mistake.
  const known = new Set(useAllFacts.getState().flowProblems.map(describeProblem));
  const dataProblems = analysis.problems.filter((problem) => !known.has(describeProblem(problem)));
  const { run, stale } = useAllFacts.getState();
  useAllFacts.setState({ ...withCallsOf(stale ? undefined : run, analysis), dataProblems });
});

/** One piece's share of the facts. It renders again only when that changes, which keeps typing quick in a large flow. */
export function useFacts<Share>(pick: (facts: Facts) => Share): Share {
  return useAllFacts(useShallow(pick));
}

export const lastRun = (): Facts['run'] => useAllFacts.getState().run;

export function useLastRunAsFact(): void {
  const { run, stale } = useLastRun();
  useEffect(
    () =>
      useAllFacts.setState({ run, stale, ...withCallsOf(stale ? undefined : run, useAnalysis.getState().analysis) }),
    [run, stale],
  );
}
