import { useMemo, useState } from 'react';
import type { MatchingNode } from '../../nodes/matching';
import type { KeyMatches } from '../../run/inspection/key-matches';
import { engine } from '../engine/client';
import type { Counting } from '../inspector/live/rule-effect';
import { useLoaded } from '../results/use-loaded';
import { useAnalysis } from '../state/analysis-store';
import { flowRef } from '../state/flow-store';

const FIRST_KEYS = 4;

interface Counted {
  matches?: KeyMatches;
  state: Counting;
  showMore: () => void;
}

/** Counts again after each analysis, which has then made the rows of both sides. */
export function useKeyMatches({ name, columns = [], references }: MatchingNode): Counted {
  const [limit, setLimit] = useState(FIRST_KEYS);
  const analysis = useAnalysis((state) => (state.fresh ? state.analysis : undefined));
  const hasKey = columns.length > 0 && references?.columns?.filter(Boolean).length === columns.length;
  const { value, error, isWaiting } = useLoaded(
    useMemo(
      () => (analysis && hasKey ? () => engine().keyMatches(flowRef(), name, limit) : undefined),
      [analysis, hasKey, name, limit],
    ),
  );
  // The analysis says what is wrong with a key that cannot be counted.
  const state = !hasKey || error ? 'outdated' : isWaiting || !analysis ? 'counting' : 'current';
  return { matches: hasKey ? value : undefined, state, showMore: () => setLimit(limit * 5) };
}
