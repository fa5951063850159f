import { rowsOf } from '../figures';
import type { ColumnProfile } from '../types';
import { listedValues, LOTS } from '../value-list';
import type { Bounded } from './chance';

/** What a profile can tell of how often each value, or each shape, occurs in a column. */
export interface Known {
  filled: number;
  distinct: number;
  /** The rows of those that it names. */
  rows: Map<string, number>;
  /** The most rows that one can have which it does not name. */
  mostUnnamed(value: string): number;
}

export function boundsOf(known: Known, value: string): Bounded {
  const rows = known.rows.get(value);
  return { least: rows ?? 0, most: rows ?? known.mostUnnamed(value), whole: known.filled };
}

export interface KnownValues {
  before: Known;
  after: Known;
  /** Where both sides name every value of the same random part of all values: that part's size, from 0 to 1, and its test. */
  sample?: { fraction: number; has(value: string): boolean };
}

/** Only for these do JavaScript and the database surely agree on the order. */
const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);

/** Whether a value comes before the column's lowest or after its highest. */
function gatewayOf({ type, min = '', max = '', spread }: ColumnProfile): (value: string) => boolean {
  if (type.kind === 'number' && spread) {
    const [low, high] = [Number(spread.quantiles.min), Number(spread.quantiles.max)];
    return (value) => /^\d+$/.test(value) && (Number(value) < low || Number(value) > high);
  }
  if (type.kind !== 'text' || !isAscii(min + max)) return () => false;
  const [first, last] = [min.toLowerCase(), max.toLowerCase()];
  return (value) => isAscii(value) && (value.toLowerCase() < first || value.toLowerCase() > last);
}

export function knownValues(before: ColumnProfile, after: ColumnProfile): KnownValues {
  const isAligned = before.valueList !== undefined && before.valueList.hashing === after.valueList?.hashing;
  const sharedLots = isAligned ? Math.min(before.valueList?.lots ?? 0, after.valueList?.lots ?? 0) : 0;
  const lots = new Map<string, number>();
  const knownOf = (column: ColumnProfile): Known => {
    const { filled, distinct, commonest, rarest, valueList } = column;
    const rows = new Map([...commonest, ...rarest].map((tally) => [tally.value, tally.rows]));
    for (const listed of valueList ? listedValues(valueList) : []) {
      rows.set(listed.value, listed.rows);
      if (isAligned) lots.set(listed.value, listed.lot);
    }
    const isOutside = gatewayOf(column);
    const lacks = (value: string): boolean =>
      rows.size === distinct || (lots.get(value) ?? LOTS) < (valueList?.lots ?? 0) || isOutside(value);
    return { filled, distinct, rows, mostUnnamed: (value) => (lacks(value) ? 0 : (commonest.at(-1)?.rows ?? 0)) };
  };
  const sides = { before: knownOf(before), after: knownOf(after) };
  if (Object.values(sides).every(({ rows, distinct }) => rows.size === distinct))
    return { ...sides, sample: { fraction: 1, has: () => true } };
  const has = (value: string): boolean => (lots.get(value) ?? LOTS) < sharedLots;
  return { ...sides, sample: isAligned ? { fraction: sharedLots / LOTS, has } : undefined };
}

/** `anyDigits`: shapes that differ only in how many digits they have count as one. */
export function knownShapes({ filled, shapes, shapeCount }: ColumnProfile, anyDigits: boolean): Known {
  const rows = new Map<string, number>();
  for (const shape of shapes) {
    const value = anyDigits ? shape.value.replaceAll(/9+/g, '9') : shape.value;
    rows.set(value, (rows.get(value) ?? 0) + shape.rows);
  }
  const unnamed = filled - rowsOf(shapes);
  const most = anyDigits ? unnamed : Math.min(unnamed, shapes.at(-1)?.rows ?? 0);
  return { filled, distinct: shapeCount, rows, mostUnnamed: () => most };
}
