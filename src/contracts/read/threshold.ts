import { unfit } from '../../errors/omission';
import { plainNumber } from '../../expression/literals';
import { isNumber, type QualityRule } from '../contract';

export const COMPARISONS = {
  mustBe: '=',
  mustNotBe: '<>',
  mustBeGreaterThan: '>',
  mustBeGreaterOrEqualTo: '>=',
  mustBeLessThan: '<',
  mustBeLessOrEqualTo: '<=',
};
export const OPERATORS = [...Object.keys(COMPARISONS), 'mustBeBetween', 'mustNotBeBetween'];

export const numberOf = (value: unknown, key: string): string =>
  (isNumber(value) || typeof value === 'string' ? plainNumber(String(value)) : undefined) ??
  unfit(`Its ${key} is no number.`);

export interface Threshold {
  /** No row may be counted, so each counted row fails by itself. */
  isZero: boolean;
  isPercent: boolean;
  /** The condition that a figure must meet. With `times`, each bound is multiplied by that. */
  on(figure: string, times?: string): string;
}

export function thresholdOf(rule: QualityRule): Threshold {
  const keys = OPERATORS.filter((key) => key in rule);
  if (keys.length === 0) unfit('It has no operator, such as mustBe.');
  const isPercent = rule.unit === 'percent';
  const clause = (key: string, figure: string, times: string): string => {
    const against = (op: string, bound: unknown): string => `${figure} ${op} ${numberOf(bound, key)}${times}`;
    const [value, op] = [rule[key], COMPARISONS[key as keyof typeof COMPARISONS] as string | undefined];
    if (op) return against(op, value);
    if (!Array.isArray(value) || value.length !== 2) return unfit(`Its ${key} is not two numbers.`);
    // The standard leaves the bounds out of "between".
    const between = `${against('>', value[0])} AND ${against('<', value[1])}`;
    return key === 'mustBeBetween' ? between : `NOT (${between})`;
  };
  const on: Threshold['on'] = (figure, times) =>
    keys.map((key) => clause(key, figure, times ? ` * ${times}` : '')).join(' AND ');
  return { isZero: ['n = 0', 'n <= 0', ...(isPercent ? [] : ['n < 1'])].includes(on('n')), isPercent, on };
}
