import { rowsOf } from '../figures';
import { SHARES } from '../spread';
import type { ColumnProfile, Spread } from '../types';
import {
  type Bounded,
  hasDoubledOrHalved,
  isBeyondChance,
  nearestShares,
  pointsBetween,
  shareEvidence,
} from './chance';

export type Scaled = ColumnProfile & { spread: Spread };

export const hasSpread = (column: ColumnProfile): column is Scaled => column.spread !== undefined;

export type Quantile = keyof Spread['quantiles'];

/** Shares below neighbouring places rise and fall together, so all the places are worth about this many tries. */
const TRIES = 8;
/** In percentage points: of all the rows, and of those in a tail that has doubled or halved. */
const [POINTS, TAIL_POINTS] = [3, 0.5];

/** A spread as numbers. A date's place is its day, counted from 1970. */
export interface Scale {
  rows: number;
  at(quantile: Quantile): number;
  /** The places at which something is known. */
  places: number[];
  /** The rows that lie below a place, or with `orAt` also on it. */
  below(place: number, orAt: boolean): Bounded;
}

const dayOf = (text: string): number =>
  Date.parse(`${text.replace(' ', 'T')}${text.includes(' ') ? '' : 'T00:00'}Z`) / 864e5;

/** Each quantile bounds the rows below it, and each edge of a bar gives them exactly. */
export function scaleOf({ spread, type, commonest, min, max }: Scaled): Scale {
  const { quantiles, bars, below, above } = spread;
  const placeOf = type.kind === 'date' ? dayOf : Number;
  const all = [below ?? [], bars, above ?? []].flat();
  const rows = rowsOf(all);
  const ranks = (Object.keys(SHARES) as Quantile[]).map((quantile) => ({
    place: placeOf(quantiles[quantile]),
    rank: Math.max(1, Math.ceil((rows * SHARES[quantile]) / 100)),
  }));
  // A stand-in such as 1900-01-01 is both an end and a common value.
  const rowsAt = (end?: string): number => commonest.find(({ value }) => value === end)?.rows ?? 1;
  ranks.push(
    { place: placeOf(quantiles.min), rank: rowsAt(min) },
    { place: placeOf(quantiles.max), rank: rows + 1 - rowsAt(max) },
  );
  const edges = all.flatMap(({ to }, i) =>
    to === undefined ? [] : { place: placeOf(to), rows: rowsOf(all.slice(0, i + 1)) },
  );
  return {
    rows,
    at: (quantile) => placeOf(quantiles[quantile]),
    places: [...ranks, ...edges].map(({ place }) => place).filter(Number.isFinite),
    below(place, orAt) {
      const isBelow = (other: number): boolean => other < place || (orAt && other === place);
      const isNotBelow = (other: number): boolean => other > place || (!orAt && other === place);
      const lower = [
        ...ranks.filter((known) => isBelow(known.place)).map(({ rank }) => rank),
        ...edges.filter((edge) => edge.place <= place).map((edge) => edge.rows),
      ];
      const upper = [
        ...ranks.filter((known) => isNotBelow(known.place)).map(({ rank }) => rank - 1),
        ...edges.filter((edge) => isNotBelow(edge.place)).map((edge) => edge.rows),
      ];
      return { least: Math.max(0, ...lower), most: Math.min(rows, ...upper), whole: rows };
    },
  };
}

const rest = ({ least, most, whole }: Bounded): Bounded => ({ least: whole - most, most: whole - least, whole });

/** The rows below a place or above it, whichever are fewer. */
export interface Tail {
  place: number;
  side: 'below' | 'above';
  before: Bounded;
  after: Bounded;
}

/** The place at which two scales differ most surely, if they differ by more than chance and by enough to matter. */
export function clearestDifference(before: Scale, after: Scale): Tail | undefined {
  const found = [...before.places, ...after.places].flatMap((place) =>
    [false, true].flatMap((orAt) => {
      const [was, is] = [before.below(place, orAt), after.below(place, orAt)];
      const tail: Tail =
        was.least / was.whole + is.least / is.whole > 1
          ? { place, side: 'above', before: rest(was), after: rest(is) }
          : { place, side: 'below', before: was, after: is };
      const shares = nearestShares(tail.before, tail.after);
      if (!shares || pointsBetween(...shares) < (hasDoubledOrHalved(...shares) ? TAIL_POINTS : POINTS)) return [];
      return { tail, evidence: shareEvidence(...shares) };
    }),
  );
  const [clearest] = found.sort((a, b) => b.evidence - a.evidence);
  return clearest && isBeyondChance(clearest.evidence, TRIES) ? clearest.tail : undefined;
}

/** Whether more than chance allows of `after` lies beyond a place, where `before` is taken to have nothing. */
export function hasManyBeyond(before: Scale, after: Scale, place: number, side: Tail['side']): boolean {
  const { least } = side === 'below' ? after.below(place, false) : rest(after.below(place, true));
  return isBeyondChance(shareEvidence([0, before.rows], [least, after.rows]));
}
