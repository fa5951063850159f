import { useMemo, useState } from 'react';
import type { MatchNode } from '../../nodes/match';
import type { Review, ReviewedGroup, ReviewedRow } from '../../run/inspection/review';
import { engine } from '../engine/client';
import { setValues } from '../inspector/field-edits';
import { useLoaded } from '../results/use-loaded';
import { useAnalysis } from '../state/analysis-store';
import { flowRef } from '../state/flow-store';
import { decided, type Decisions } from './decisions';

const GROUPS_AT_ONCE = 200;

export interface Reviewing {
  review?: Review;
  error?: unknown;
  /** Set while the groups may still change, for an edit that is being counted. */
  isBehind: boolean;
  /** The group in view, its place, and how many there are. */
  group?: ReviewedGroup;
  place: number;
  count: number;
  doubtful: number;
  move: (by: number) => void;
  decide: (together: ReviewedRow[], apart: ReviewedRow[]) => void;
  undo?: () => void;
}

/** A decision shows the next group at once, and the groups are counted again behind it. */
export function useReview(node: MatchNode): Reviewing {
  const { name, same, different } = node;
  const [limit, setLimit] = useState(GROUPS_AT_ONCE);
  const analysis = useAnalysis((state) => (state.fresh ? state.analysis : undefined));
  const load = useMemo(
    () =>
      analysis &&
      (async () => ({
        review: await engine().review(flowRef(), name, limit),
        found: analysis.counts[name]?.duplicates,
      })),
    [analysis, name, limit],
  );
  const { value, error, isWaiting } = useLoaded(load);
  const { review, found } = value ?? {};
  /** `of` is the review that still lists the group as it was. */
  const [made, setMade] = useState<{ group: ReviewedGroup; of: Review; before: Decisions }[]>([]);
  const [seen, setSeen] = useState<{ id?: string; place: number }>({ place: 0 });

  const settled = made.flatMap(({ group, of }) => (of === review ? group : []));
  const groups = review?.groups.filter((one) => !settled.includes(one)) ?? [];
  const known = groups.findIndex(({ id }) => id === seen.id);
  const place = known >= 0 ? known : Math.max(0, Math.min(seen.place, groups.length - 1));
  const [group, last] = [groups[place], made.at(-1)];
  if (review?.groups.length === limit && place > groups.length - GROUPS_AT_ONCE / 4) setLimit(limit + GROUPS_AT_ONCE);
  const go = (to: number): void => setSeen({ id: groups[to]?.id, place: to });

  return {
    review,
    error,
    isBehind: !analysis || isWaiting,
    group,
    place,
    count: (found?.groups ?? 0) - settled.length,
    doubtful: (found?.doubtful ?? 0) - settled.filter(({ status }) => status === 'doubtful').length,
    move: (by) => go(Math.max(0, Math.min(place + by, groups.length - 1))),
    decide(together, apart) {
      if (!review || !group) return;
      setValues(node, decided(node, together, apart, review));
      setMade([...made, { group, of: review, before: { same, different } }]);
      setSeen({ id: groups[place + 1]?.id, place });
    },
    undo:
      last &&
      (() => {
        setValues(node, last.before);
        setMade(made.slice(0, -1));
        setSeen({ id: last.group.id, place });
      }),
  };
}
