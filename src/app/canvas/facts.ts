import { createContext, use, useMemo } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { Graph } from '../../flow/graph';
import { flowProblems } from '../../flow/problems';
import { useAnalysis } from '../state/analysis-store';
import { useFlow } from '../state/flow-store';
import { useLastRun } from '../state/run-store';
import type { Facts } from './captions';

export const FactsContext = createContext<Facts | undefined>(undefined);

export function useFacts(): Facts {
  const facts = use(FactsContext);
  if (!facts) throw new Error('not inside the canvas');
  return facts;
}

export function useGatheredFacts(): Facts {
  const flow = useFlow((state) => state.flow);
  const analysis = useAnalysis((state) => state.analysis);
  const { run, stale } = useLastRun();
  // Sifted against the flow that was analysed, so that a setting just filled in does not flash as a mistake.
  const dataProblems = useMemo(() => {
    const known = new Set(flowProblems(useFlow.getState().flow).map(describeProblem));
    return analysis.problems.filter((problem) => !known.has(describeProblem(problem)));
  }, [analysis]);
  return useMemo(
    () => ({ graph: new Graph(flow), flowProblems: flowProblems(flow), analysis, dataProblems, run, stale }),
    [flow, analysis, dataProblems, run, stale],
  );
}
