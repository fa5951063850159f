import { counted, listed } from '../../errors/wording';
import type { Choice } from '../../run/mending/listing';
import type { Trial } from '../../run/mending/trial';

export const isChosen = ({ only, except = [] }: Choice, n: number): boolean => only?.includes(n) ?? !except.includes(n);

const toggled = (numbers: readonly number[], n: number): number[] =>
  numbers.includes(n) ? numbers.filter((other) => other !== n) : [...numbers, n];

export const withToggled = ({ only, except = [] }: Choice, n: number): Choice =>
  only ? { only: toggled(only, n) } : { except: toggled(except, n) };

export const isAll = ({ only, except = [] }: Choice): boolean => !only && except.length === 0;

/** What keeps the tried rows out, even where the new value passes its own rule. */
export function otherFailures({ others }: Trial): string | undefined {
  const [first] = others;
  if (!first) return undefined;
  if (others.every(({ rows, first: n }) => rows === 1 && n === first.first))
    return `Row ${first.first} also fails ${listed(others.map(({ rule }) => rule))}, so it stays rejected.`;
  return `Still rejected: ${listed(others.map(({ rule, rows }) => `${counted(rows, 'row')} by ${rule}`))}.`;
}
