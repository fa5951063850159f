// Which columns are meant to hold other values in each delivery.

import { isAmountName, isCodeName, isIdName, wordsOf } from '../names';
import type { ColumnProfile } from '../types';

const NEARLY_ALL = 0.9;
/** A running number that several rows share, as an order's lines do, has many values with few rows each. */
const [MANY_VALUES, FEW_ROWS] = [100, 10];
const EVENT =
  /^(order|invoice|transaction|receipt|payment|shipment|delivery|booking|ticket|document|batch|session|run|load)$/;
const GOODS = /^(product|article|item|sku|material|part)$/;
const PERIOD = /^(period|year|quarter|month|week)$/;

export const hasWholeNumbers = ({ sqlType }: ColumnProfile): boolean =>
  /^(INTEGER|BIGINT|DECIMAL\(\d+,0\))$/.test(sqlType);

/** Its numbers name things, so their size means nothing. */
export const isCode = (column: ColumnProfile): boolean =>
  hasWholeNumbers(column) && (isIdName(column.name) || isCodeName(column.name));

const isNearlyUnique = ({ distinct, filled }: ColumnProfile): boolean => distinct >= NEARLY_ALL * filled;

const endsOf = ({ spread }: ColumnProfile): [number, number] => [
  Number(spread?.quantiles.min),
  Number(spread?.quantiles.max),
];

/** Whether every value of `after` comes after every value of `before`. */
export function comesAfter(before: ColumnProfile, after: ColumnProfile): boolean {
  if (before.type.kind !== after.type.kind || before.misfits.rows + after.misfits.rows > 0) return false;
  if (before.type.kind === 'number') return endsOf(after)[0] > endsOf(before)[1];
  // By their bytes, as the database orders them.
  const bytes = (text = ''): string =>
    String.fromCharCode(...new TextEncoder().encode(text.slice(0, 200).toLowerCase()));
  return before.type.kind === 'text' && bytes(after.min) > bytes(before.max);
}

/** Numbers that go on where the others ended, or that count the rows. */
function isCounter(before: ColumnProfile, after: ColumnProfile): boolean {
  const [[low, high], [start, end]] = [endsOf(before), endsOf(after)];
  const isUnbroken =
    before.distinct >= NEARLY_ALL * (high - low + 1) && after.distinct >= NEARLY_ALL * (end - start + 1);
  if (start <= high) return isUnbroken && start === low && isNearlyUnique(before) && isNearlyUnique(after);
  return start - high <= Math.max(1, (high - low) / 10) || (isUnbroken && before.distinct > MANY_VALUES);
}

export function isIdentifier(before: ColumnProfile, after: ColumnProfile): boolean {
  const [both, { name }] = [[before, after], after];
  const isText = both.every(({ type }) => type.kind === 'text');
  if (!isText && (!both.every(hasWholeNumbers) || isAmountName(name))) return false;
  if (isIdName(name) && EVENT.test(wordsOf(name).at(-2) ?? '')) return true;
  if (both.every(isNearlyUnique)) return isText || isCode(after) || isCounter(before, after);
  const hasFewRowsEach = both.every(({ distinct, filled }) => distinct > MANY_VALUES && filled <= FEW_ROWS * distinct);
  return hasFewRowsEach && (isText ? comesAfter(before, after) : isCounter(before, after));
}

/** The key of a price list or the like, which outlasts a delivery. */
export const isKeyOfGoods = ({ name, distinct, filled }: ColumnProfile): boolean =>
  distinct === filled && GOODS.test(wordsOf(name).at(isIdName(name) ? -2 : -1) ?? name.toLowerCase());

/** A column that only says which month, or the like, a delivery is for. */
export const isPeriodLabel = (before: ColumnProfile, after: ColumnProfile): boolean =>
  before.distinct === 1 && after.distinct === 1 && wordsOf(after.name).some((word) => PERIOD.test(word));

/** As a counter's values do when it passes 999. */
export function hasGainedDigits({ lengths: before }: ColumnProfile, { lengths: after }: ColumnProfile): boolean {
  return !!before && !!after && after.min >= before.min && after.max >= before.max && after.max <= before.max + 2;
}
