import { quoteColumn } from '../../expression/print';
import { nameFor } from '../../flow/naming';
import { isIdName } from '../names';
import { type RuleDraft, holdsIn, whereReadable } from '../rules/draft';
import { neighbours, type SampledColumn } from '../sample';

const REACH = 5;
const [FEWEST_ROWS, SEARCHED_ROWS] = [20, 300];
const MOST_BROKEN = 0.1;

interface Formula {
  prefix: string;
  /** With `a`, `b` and `c` for the parts. */
  sql: string;
  words: string;
  of: (a: number, b: number, c: number) => number;
}

const OF_TWO: Formula[] = [
  { prefix: 'SUM', sql: 'a + b', words: 'a plus b', of: (a, b) => a + b },
  { prefix: 'PRODUCT', sql: 'a * b', words: 'a times b', of: (a, b) => a * b },
  { prefix: 'SUM', sql: 'a - b', words: 'a minus b', of: (a, b) => a - b },
];
const OF_THREE: Formula[] = [
  { prefix: 'SUM', sql: 'a + b + c', words: 'a plus b plus c', of: (a, b, c) => a + b + c },
  { prefix: 'SUM', sql: 'a + b - c', words: 'a plus b minus c', of: (a, b, c) => a + b - c },
  { prefix: 'PRODUCT', sql: 'a * b + c', words: 'a times b, plus c', of: (a, b, c) => a * b + c },
  { prefix: 'PRODUCT', sql: 'a * b - c', words: 'a times b, minus c', of: (a, b, c) => a * b - c },
  {
    prefix: 'PRODUCT',
    sql: 'a * b * (1 - c)',
    words: 'a times b, less the share c',
    of: (a, b, c) => a * b * (1 - c),
  },
];

/** The decimals that nearly all of a column's numbers make do with. */
function decimalsOf({ places }: SampledColumn): number {
  const needs = (decimals: number): number =>
    places.filter((place) => Math.abs(place * 10 ** decimals - Math.round(place * 10 ** decimals)) > 1e-4).length;
  return [0, 1, 2, 3, 4, 5].find((decimals) => needs(decimals) <= places.length / 50) ?? 6;
}

/** The share of rows that break it, and the number that were rounded otherwise. Nothing where it does not hold. */
function missesOf(
  formula: Formula,
  total: SampledColumn,
  parts: SampledColumn[],
  step: number,
  rows: readonly number[],
): [number, number] | undefined {
  const [a, b, c] = parts.map(({ places }) => places);
  let [tried, broken, near] = [0, 0, 0];
  const outcomes = new Set<number>();
  const telling = parts.map(() => 0);
  for (const row of rows) {
    const figures = [a?.[row] ?? 0, b?.[row] ?? 0, c?.[row] ?? 0] as const;
    const [given, worked] = [total.places[row] ?? NaN, formula.of(...figures)];
    const off = Math.abs(given - worked) / step;
    if (Number.isNaN(off)) continue;
    tried++;
    // A whole number that is off by one is wrong, where a cent may have been rounded the other way.
    if (off > (step < 1 ? 1.001 : 0.501)) broken++;
    else {
      if (off > 0.501 || (off > 0.499 && Math.abs(given) < Math.abs(worked))) near++;
      outcomes.add(given);
      for (const i of parts.keys()) if (figures[i] !== 0 && figures[i] !== given) telling[i] = (telling[i] ?? 0) + 1;
    }
    if (broken > 5 + 2 * MOST_BROKEN * tried) return undefined;
  }
  // Zeros and ones make a formula hold that says nothing.
  const isTelling = outcomes.size >= 10 && telling.every((rows) => rows >= Math.max(5, 2 * broken));
  return tried >= FEWEST_ROWS && broken <= MOST_BROKEN * tried && isTelling ? [broken / tried, near] : undefined;
}

function* candidates(others: SampledColumn[]): Generator<[Formula, SampledColumn[]]> {
  const pairs = others.flatMap((a, i) => others.slice(i + 1).map((b) => [a, b]));
  for (const pair of pairs)
    for (const formula of OF_TWO)
      yield* [pair, pair.toReversed()].map((parts): [Formula, SampledColumn[]] => [formula, parts]);
  for (const pair of pairs)
    for (const c of others.filter((other) => !pair.includes(other)))
      for (const formula of OF_THREE) yield [formula, [...pair, c]];
}

function draftFor(total: SampledColumn, others: SampledColumn[]): RuleDraft | undefined {
  const decimals = decimalsOf(total);
  const [step, all] = [10 ** -decimals, [...total.places.keys()]];
  // Zeros would let many a formula last to the end.
  const telling = all.filter((row) => total.places[row]);
  const few = telling.filter((_, i) => i % Math.ceil(telling.length / SEARCHED_ROWS) === 0);
  let best: { formula: Formula; parts: SampledColumn[]; broken: number } | undefined;
  for (const [formula, parts] of candidates(others)) {
    const [broken] = missesOf(formula, total, parts, step, few) ?? [];
    if (broken !== undefined && broken < (best?.broken ?? 1)) best = { formula, parts, broken };
  }
  const misses = best && missesOf(best.formula, total, best.parts, step, all);
  if (!best || !misses) return undefined;
  const [{ formula, parts }, [broken, near]] = [best, misses];
  const { name, filled } = total.profile;
  const filledIn = (text: string, spelled: (name: string) => string): string =>
    text.replaceAll(/\b[abc]\b/g, (letter) => spelled(parts['abc'.indexOf(letter)]?.profile.name ?? ''));
  const [own, worked] = [quoteColumn(name), filledIn(formula.sql, quoteColumn)];
  const words = filledIn(formula.words, String);
  const needed = parts.map(decimalsOf);
  const isExact =
    (formula.prefix === 'SUM' ? Math.max(...needed) : needed.reduce((a, b) => a + b)) <= decimals && decimals < 3;
  const rounded = isExact ? worked : `ROUND(${worked}, ${decimals})`;
  const where = near > 0 ? `ABS(${own} - (${worked})) <= ${step.toFixed(decimals)}` : `${own} = ${rounded}`;
  return {
    node: {
      name: nameFor(formula.prefix, name),
      kind: 'condition',
      where,
      column: name,
      message: `${name} must be ${words}`,
      ...whereReadable([total, ...parts]),
    },
    topic: 'arithmetic',
    words: `${name} is ${words}`,
    reason: (rejects) => holdsIn(filled, rejects),
    mostRejects: 1.5 * MOST_BROKEN * filled,
    trust: 1 - broken,
  };
}

/** Sums and products. Of the ways to write one, the one that works out the rightmost column is taken. */
export function arithmeticDrafts(sample: readonly SampledColumn[]): RuleDraft[] {
  const numbers = sample.filter(
    ({ profile: { type, name } }) => type.kind === 'number' && !type.doubt && !isIdName(name),
  );
  const totals = new Set<SampledColumn>();
  return numbers.toReversed().flatMap((total) => {
    const others = neighbours(numbers, total, REACH).filter((other) => !totals.has(other));
    const draft = draftFor(total, others);
    if (draft) totals.add(total);
    return draft ?? [];
  });
}
