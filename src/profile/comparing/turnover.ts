import { rowsOf } from '../figures';
import type { Tally, Turnover } from '../types';
import { countEvidence, isBeyondChance } from './chance';
import { boundsOf, type Known, type KnownValues } from './known-values';

const MOST_NAMED = 200;
/** In a list of codes every one matters. Among more values, such as customers, they must hold a fair part of the rows. */
const [LONGEST_CODE_LIST, FAIR_PART] = [1000, 0.01];
/** The counts of rows from which on values are taken together. */
const FLOORS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 512, 2048, 16_384];

/**
 * If the rows of both sides were dealt out afresh, a value with `n` rows would fall wholly to `own` with a chance of
 * at most `part ** n`. So rare values come and go by luck, and frequent ones do not.
 */
function isMoreThanLuck(only: Tally[], own: Known, other: Known, sample: KnownValues['sample']): boolean {
  const part = own.filled / (own.filled + other.filled);
  const values = [...new Set([...own.rows.keys(), ...other.rows.keys()])].filter((value) => sample?.has(value) ?? true);
  const pooled = values.flatMap((value) => {
    const [here, there] = [boundsOf(own, value), boundsOf(other, value)];
    return here.least === here.most && there.least === there.most ? here.least + there.least : [];
  });
  const uncounted = sample ? 0 : own.distinct + other.distinct - pooled.length;
  const leastRows = own.distinct > LONGEST_CODE_LIST ? FAIR_PART * own.filled * (sample?.fraction ?? 1) : 0;
  return FLOORS.some((floor) => {
    const seen = only.filter(({ rows }) => rows >= floor);
    if (seen.length === 0 || rowsOf(seen) < leastRows) return false;
    const expected = pooled.reduce((sum, rows) => sum + (rows >= floor ? part ** rows : 0), uncounted * part ** floor);
    return seen.length > expected && isBeyondChance(countEvidence(seen.length, expected), 2);
  });
}

/** The values that `own` has and `other` lacks. `isApart`: the two are known to share none. */
export function onlyIn(own: Known, other: Known, sample: KnownValues['sample'], isApart: boolean): Turnover {
  const only = [...own.rows]
    .filter(([value]) => boundsOf(other, value).most === 0)
    .map(([value, rows]) => ({ value, rows }))
    .sort((a, b) => b.rows - a.rows || (a.value < b.value ? -1 : 1));
  const sampled = only.filter(({ value }) => sample?.has(value) ?? true);
  const found = {
    values: only.slice(0, MOST_NAMED).map(({ value }) => value),
    hasMoved: isMoreThanLuck(sampled, own, other, sample),
  };
  if (isApart) return { ...found, count: own.distinct, precision: 'exact' };
  if (sample?.fraction === 1) return { ...found, count: only.length, precision: 'exact' };
  const least = Math.max(only.length, own.distinct - other.distinct);
  if (!sample || sampled.length === 0) return { ...found, count: least, precision: 'at least' };
  const estimate = (own.distinct * sampled.length) / [...own.rows.keys()].filter((value) => sample.has(value)).length;
  const count = Math.min(own.distinct, Math.max(least, Math.round(Number(estimate.toPrecision(2)))));
  return { ...found, count, precision: 'about' };
}
