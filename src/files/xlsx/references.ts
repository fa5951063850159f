import type { Merge } from '../header';

/** 0 is A, and 26 is AA. */
export const columnLetters = (column: number): string =>
  (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** The column of a reference such as AB12, from 0. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** A reference such as A2:B4. */
export function rangeOf(reference = ''): Merge {
  const [first = '', last = first] = reference.replaceAll('$', '').split(':');
  const rowOf = (cell: string): number => Number(/\d+/.exec(cell)?.[0]) - 1;
  return { top: rowOf(first), left: columnOf(first), bottom: rowOf(last), right: columnOf(last) };
}
