import { asPercentage } from '../../expression/literals';
import { isIdName, isNeverNegative, scaleOf } from '../names';
import { roundStep, tidy } from '../spread';
import type { ColumnProfile, Spread } from '../types';
import { catching, type RuleDraft, mostDirt } from './draft';
import { codeLength } from './pattern';

/** Fewer values say too little about the next file's. */
const FEWEST_ROWS = 20;
/** More far-out values than this share are a group of their own, and no slips. */
const FAR_OUT = 0.03;
const EARLIEST_DAY = '1900-01-01';

type Bound = number | string | undefined;

/**
 * How far the values may reach beyond `near`, the 95th percentile; `far` is the 5th. A long tail, as of incomes, is
 * followed by its ratios, unless `edge`, the 99th, shows that it ends sooner. There is no telling where most values are
 * equal.
 */
function reach(far: number, median: number, near: number, edge: number): number | undefined {
  if (near === median) return undefined;
  const isSkewed = near - median > 1.5 * (median - far);
  if (!isSkewed) return near + 1.5 * (near - far);
  if (median <= 0) return undefined;
  const tail = Math.min(near * (near / median) ** 3, 2 * edge * (edge / near) ** 3);
  return Math.max(tail, near + 3 * (near - far));
}

/** Whether the values break off at zero, where a tail would fade. */
function breaksOffAtZero({ bars }: Spread): boolean {
  const at = bars.findIndex(({ from }) => from === '0');
  return at > 0 && 10 * (bars[at - 1]?.rows ?? 0) < (bars[at]?.rows ?? 0);
}

function boundsOf(name: string, spread: Spread): [min?: number, max?: number] {
  const { quantiles } = spread;
  const at = (key: keyof typeof quantiles): number => Number(quantiles[key]);
  const [p5, median, p95] = [at('p5'), at('median'), at('p95')];
  const scale = scaleOf(name);
  if (scale && p5 >= scale[0] && p95 <= scale[1]) return scale;
  const rounded = (bound?: number): number | undefined => {
    if (bound === undefined || !(Math.abs(bound) < Number.MAX_SAFE_INTEGER)) return undefined;
    const step = roundStep(Math.max(Math.abs(bound - median) / 5, 1e-6));
    return tidy(Math.ceil(bound / step) * step);
  };
  const mirrored = rounded(reach(-p95, -median, -p5, -at('p1')));
  const low = mirrored === undefined ? undefined : 0 - mirrored;
  const endsAboveZero =
    p5 >= 0 && (at('min') >= 0 || isNeverNegative(name) || breaksOffAtZero(spread) || p5 > 1.5 * (at('p25') - p5));
  return [endsAboveZero ? Math.max(0, low ?? 0) : low, rounded(reach(p5, median, p95, at('p99')))];
}

export function rangeDrafts(column: ColumnProfile): RuleDraft[] {
  const { name, type, reading, spread, filled, misfits } = column;
  if (!spread || type.doubt) return [];
  const spelled = (bound: Bound): Bound => (bound !== undefined && reading.unit === '%' ? asPercentage(bound) : bound);
  const draft = (low: Bound, high: Bound, mostRejects?: number): RuleDraft[] => {
    const [min, max] = [spelled(low), spelled(high)];
    if (min === undefined && max === undefined) return [];
    const words =
      max === undefined ? `at least ${min}` : min === undefined ? `at most ${max}` : `from ${min} to ${max}`;
    const node = { kind: 'range', column: name, ...(min !== undefined && { min }), ...(max !== undefined && { max }) };
    return [{ node, words: `${name} is ${words}`, reason: catching, mostRejects, trust: 0.5 }];
  };
  const { min: lowest, max: highest, p5 } = spread.quantiles;
  // Many cells that are no numbers make a column of codes, or are another rule's to find.
  const most =
    (type.kind === 'date' ? misfits.rows : Math.min(misfits.rows, Math.max(1, mostDirt(column)))) +
    Math.max(1, FAR_OUT * filled);
  if (type.kind === 'date') {
    // Where the dates have no one format, a range still rejects what is no date.
    const standsInFor = lowest < EARLIEST_DAY ? undefined : 'date-format';
    const recent = p5 > '1930' ? draft(EARLIEST_DAY, undefined, most) : [];
    return [...recent.map((own) => ({ ...own, standsInFor })), ...draft(lowest, highest)];
  }
  const today = draft(
    ...([lowest, highest].map((text) => (String(Number(text)) === text ? Number(text) : text)) as [Bound, Bound]),
  );
  if (codeLength(column)) return today;
  const [min, max] = boundsOf(name, spread);
  const isMeasured = filled >= FEWEST_ROWS && !isIdName(name);
  // Any range also rejects what is no number.
  const floor =
    Number(p5) >= 0 && (min ?? -1) >= 0 && (isMeasured || misfits.rows > 0) ? draft(0, undefined, most) : [];
  return [...(isMeasured ? draft(min, max, most) : []), ...floor, ...today];
}
