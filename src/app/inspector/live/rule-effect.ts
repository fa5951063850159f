import { proxy } from 'comlink';
import { useEffect, useLayoutEffect, useState } from 'react';
import { create } from 'zustand';
import { SluiceError } from '../../../errors/sluice-error';
import { meaningOf } from '../../../flow/flow';
import type { RuleCounts, RuleEffect } from '../../../run/results';
import { engine } from '../../engine/client';
import { useAnalysis } from '../../state/analysis-store';
import { flowRef, useFlow } from '../../state/flow-store';
import { notifyOf } from '../../ui/notices';

export type Counting = 'counting' | 'current' | 'outdated';

interface Counted {
  /** The last that could be counted. */
  effect?: RuleEffect;
  state: Counting;
}

const FIRST_VALUES = 4;
const UNCOUNTED: Counted = { state: 'counting' };

/** Of the rule in the inspector. */
const useCounted = create<Counted>()(() => UNCOUNTED);

/** Counts a rule at once after each edit, until the answer is called. */
function follow(name: string, limit: number): () => void {
  let latest = 0;
  const count = async (): Promise<void> => {
    const turn = ++latest;
    // The example needs the whole checkpoint, which costs nothing once the analysis has it.
    const withExample = useAnalysis.getState().fresh;
    const onCounts = proxy((counts: RuleCounts) => {
      if (turn !== latest) return;
      useCounted.setState(({ effect, state }) =>
        effect && !effect.isWaiting && state === 'counting' ? { effect: { ...effect, ...counts } } : {},
      );
    });
    try {
      const effect = await engine().effect(flowRef(), name, { limit, withExample }, onCounts);
      if (turn === latest) useCounted.setState({ effect, state: 'current' });
    } catch (error) {
      // The analysis says what is wrong with the rule.
      if (!(error instanceof SluiceError)) notifyOf(error);
      if (turn === latest) useCounted.setState({ state: 'outdated' });
    }
  };
  const stops = [
    useFlow.subscribe((now, before) => {
      if (now.files === before.files && meaningOf(now.flow) === meaningOf(before.flow)) return;
      void count();
      useCounted.setState({ state: 'counting' });
    }),
    useAnalysis.subscribe((now, before) => void (now.fresh && !before.fresh && count())),
  ];
  void count();
  return () => {
    latest += 1;
    for (const stop of stops) stop();
  };
}

export function useRuleEffect(name: string): Counted & { showMore: () => void } {
  const [limit, setLimit] = useState(FIRST_VALUES);
  useEffect(() => follow(name, limit), [name, limit]);
  useLayoutEffect(() => useCounted.setState(UNCOUNTED, true), []);
  return { ...useCounted(), showMore: () => setLimit(limit * 5) };
}

/** The first error of the rule in the inspector. */
export const useExample = (): RuleEffect['example'] =>
  useCounted(({ effect, state }) => (state === 'current' ? effect?.example : undefined));
