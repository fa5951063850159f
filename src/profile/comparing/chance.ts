// Whether a difference is more than two samples of one population would show. Evidence is minus the log of its chance.

export type Share = [part: number, whole: number];

/** A table is put to a few hundred tests, so each must very seldom pass by luck. */
const ODDS = 3000;

/** `tries` is the number of places in which the difference was looked for. */
export const isBeyondChance = (evidence: number, tries = 1): boolean => evidence >= Math.log(ODDS * tries);

/** For a count of rare events, against the count that chance would give. */
export const countEvidence = (seen: number, expected: number): number =>
  (seen > 0 ? seen * Math.log(seen / expected) : 0) - seen + expected;

/** The log of the likelihood ratio, which is half the statistic of a G-test. */
export function shareEvidence(one: Share, other: Share): number {
  const pooled = (one[0] + other[0]) / (one[1] + other[1]);
  const of = ([part, whole]: Share): number =>
    countEvidence(part, whole * pooled) + countEvidence(whole - part, whole * (1 - pooled));
  return of(one) + of(other);
}

export const fractionOf = ([part, whole]: Share): number => (whole > 0 ? part / whole : 0);

/** In percentage points. */
export const pointsBetween = (one: Share, other: Share): number => 100 * Math.abs(fractionOf(one) - fractionOf(other));

export const hasDoubledOrHalved = (one: Share, other: Share): boolean =>
  Math.max(fractionOf(one), fractionOf(other)) >= 2 * Math.min(fractionOf(one), fractionOf(other));

/** A share of which only the bounds may be known. */
export interface Bounded {
  least: number;
  most: number;
  whole: number;
}

/** The two shares as near to each other as their bounds allow, unless they could be equal. */
export function nearestShares(one: Bounded, other: Bounded): [Share, Share] | undefined {
  const isAbove = (a: Bounded, b: Bounded): boolean => a.least * b.whole > b.most * a.whole;
  const at = (bounded: Bounded, end: 'least' | 'most'): Share => [bounded[end], bounded.whole];
  if (isAbove(one, other)) return [at(one, 'least'), at(other, 'most')];
  return isAbove(other, one) ? [at(one, 'most'), at(other, 'least')] : undefined;
}
