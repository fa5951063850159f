import type { RowSelection } from '../../run/fixing/listing';

export const isChosen = ({ only, except = [] }: RowSelection, n: number): boolean =>
  only?.includes(n) ?? !except.includes(n);

const toggled = (numbers: readonly number[], n: number): number[] =>
  numbers.includes(n) ? numbers.filter((other) => other !== n) : [...numbers, n];

export const withToggled = ({ only, except = [] }: RowSelection, n: number): RowSelection =>
  only ? { only: toggled(only, n) } : { except: toggled(except, n) };

export const isAll = ({ only, except = [] }: RowSelection): boolean => !only && except.length === 0;
