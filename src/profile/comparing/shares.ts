import { formatCount } from '../../errors/wording';
import { percentage } from '../figures';
import type { FigureChange } from '../types';
import {
  type Bounded,
  hasDoubledOrHalved,
  isBeyondChance,
  nearestShares,
  pointsBetween,
  type Share,
  shareEvidence,
} from './chance';
import { boundsOf, type Known } from './known-values';

/** In percentage points: a move that matters by itself, and what the moves of a column must add up to. */
const [POINTS, POINTS_IN_ALL] = [2, 1];

const withCount = (share: Share): string => `${formatCount(share[0])} (${percentage(...share)}%)`;

/** The rows with some flaw, such as an empty cell. */
export function flawChange(label: string, before: Share, after: Share): FigureChange {
  const isLarge = pointsBetween(before, after) >= POINTS || hasDoubledOrHalved(before, after);
  const hasMoved = isLarge && isBeyondChance(shareEvidence(before, after));
  return { label, before: withCount(before), after: withCount(after), hasMoved };
}

function inPercent({ least, most, whole }: Bounded): string {
  if (most === 0) return '0%';
  const share = percentage(most, whole);
  if (share === '0.0') return 'under 0.1%';
  return least === most ? `${share}%` : `at most ${share}%`;
}

export interface MovedShare extends FigureChange {
  value: string;
  points: number;
  isOnBothSides: boolean;
}

/** The values whose share of the filled cells has moved, the furthest first. */
export function movedShares(label: string, before: Known, after: Known): MovedShare[] {
  const moved: MovedShare[] = [];
  for (const value of new Set([...before.rows.keys(), ...after.rows.keys()])) {
    const [was, is] = [boundsOf(before, value), boundsOf(after, value)];
    const shares = nearestShares(was, is);
    if (!shares || !isBeyondChance(shareEvidence(...shares), Math.max(before.distinct, after.distinct))) continue;
    const points = pointsBetween(...shares);
    if (points < POINTS && !hasDoubledOrHalved(...shares)) continue;
    const isOnBothSides = was.most > 0 && is.most > 0;
    moved.push({ label, value, before: inPercent(was), after: inPercent(is), hasMoved: true, points, isOnBothSides });
  }
  if (moved.reduce((sum, { points }) => sum + points, 0) < POINTS_IN_ALL) return [];
  return moved.sort((a, b) => b.points - a.points);
}
