// Learns, with no labels, how duplicates differ in this table and how many there are: Fellegi and Sunter's model,
// fitted by expectation-maximisation.
import { UNSEEN } from './chance';
import { LEVEL, type Level, LEVELS } from './levels';
import type { MatchRecords } from './records';

/** Pairs that have the same levels and the same surprise, which is in bits. */
export interface PairPattern {
  levels: (number | undefined)[];
  /** A 1 for each column that is unlike, and a 0 for each other. */
  way: string;
  surprise: number;
  pairs: number;
}

export interface Model {
  /** The odds that any two rows are duplicates, in bits. */
  prior: number;
  /** For each column, the chance of each level between duplicates, in bits. */
  weights: number[][];
  /** For a way to differ in which more pairs differ than duplicates would: the share of them that can be duplicates. */
  shares: Map<string, number>;
}

const USUAL: Record<Level, number> = {
  same: 0.72,
  slip: 0.09,
  digit: 0.02,
  close: 0.04,
  inside: 0.05,
  swapped: 0.01,
  partly: 0.03,
  different: 0.04,
  numbered: 0.001,
};

const USUAL_IN_NAME: Record<Level, number> = { ...USUAL, partly: 0.02, different: 0.005 };

/** The usual chances weigh as much as this many pairs. */
const FIRMNESS = 50;
const ROUNDS = 10;
/** Without this limit, rows that merely share a town or a chain teach the model that duplicates differ in all else. */
const MOST_UNLIKE = 0.2;
/** More rows make any two less likely to be duplicates, but beyond this many for each record, mere copies do not. */
const MOST_COPIES = 5;
const USUAL_PAIRS_A_ROW = 0.1;
/** A lone pair with two names is worth a look, but is no match unless duplicates often differ so. */
const SPARE_PAIRS = 0.5;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

function weightsFrom(counts: readonly number[], isName: boolean): number[] {
  const held = LEVELS.map((name, level) => counts[level]! + FIRMNESS * (isName ? USUAL_IN_NAME : USUAL)[name]);
  const [alike, unlike] = [sum(held.slice(0, LEVEL.partly)), sum(held.slice(LEVEL.partly))];
  const share = Math.min(MOST_UNLIKE, unlike / (alike + unlike));
  return held.map((count, level) =>
    Math.log2(level < LEVEL.partly ? (count / alike) * (1 - share) : (count / unlike) * share),
  );
}

/**
 * The people of a household, or the firms in a building, agree in far more than chance explains. They give themselves away
 * by their number: too many pairs differ in the name, and all in the same way. `masses` are the pairs that seem duplicates.
 */
function sharesOf(
  masses: Map<string, number>,
  duplicates: number,
  weights: number[][],
  names: number[],
): Model['shares'] {
  const unlike = weights.map((levels) => sum(levels.slice(LEVEL.partly).map((bits) => 2 ** bits)));
  const shares: Model['shares'] = new Map();
  for (const [way, mass] of masses) {
    if (!names.some((place) => way[place] === '1')) continue;
    // Careless rows have several faults at once, so each further one is allowed to be likelier than it is alone.
    const expected = unlike.reduce(
      (pairs, chance, place) => (way[place] === '1' ? pairs * chance * 3 : pairs),
      duplicates / 3,
    );
    if (expected + SPARE_PAIRS < mass) shares.set(way, (expected + SPARE_PAIRS) / mass);
  }
  return shares;
}

export function fitted(patterns: readonly PairPattern[], records: MatchRecords): Model {
  const { width, names } = records;
  const rowCount = Math.min(records.rowCount, records.count * MOST_COPIES);
  const rows = rowCount + UNSEEN;
  const noCounts = (): number[][] => Array.from({ length: width }, () => LEVELS.map(() => 0));
  let [counts, duplicates] = [noCounts(), rowCount * USUAL_PAIRS_A_ROW];
  for (let round = 0; ; round++) {
    const prior = Math.log2((Math.min(duplicates, rowCount * 10) + UNSEEN * USUAL_PAIRS_A_ROW) / ((rows * rows) / 2));
    const weights = counts.map((own, place) => weightsFrom(own, names.includes(place)));
    const masses = new Map<string, number>();
    const seeming = patterns.map(({ levels, way, surprise, pairs }) => {
      const bits = prior + surprise + sum(levels.map((level, i) => (level === undefined ? 0 : weights[i]![level]!)));
      const mass = pairs / (1 + 2 ** -bits);
      masses.set(way, (masses.get(way) ?? 0) + mass);
      return mass;
    });
    const shares = sharesOf(masses, duplicates, weights, names);
    if (round === ROUNDS) return { prior, weights, shares };
    [counts, duplicates] = [noCounts(), 0];
    for (const [place, { levels, way }] of patterns.entries()) {
      const pairs = seeming[place]! * (shares.get(way) ?? 1);
      duplicates += pairs;
      for (const [i, level] of levels.entries()) if (level !== undefined) counts[i]![level]! += pairs;
    }
  }
}
