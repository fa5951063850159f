import type { NumberSigns } from '../column';

/** Cells of one column that are numbers, once their signs are set aside. */
export interface SignTally {
  cells: number;
  unit?: string | null;
  minus?: 'leading' | 'trailing' | null;
  hasMark: boolean;
  isZero?: boolean;
}

/** The signs that belong to a column's numbers. A stray one does not, so its cell is no number. */
export function signsAmong(tallies: readonly SignTally[]): NumberSigns {
  // A column of amounts or percentages often writes its zeros bare.
  const voters = tallies.filter(({ isZero, unit }) => !isZero || unit);
  const isUsual = (has: (tally: SignTally) => boolean): boolean =>
    voters.reduce((lead, tally) => lead + (has(tally) ? tally.cells : -tally.cells), 0) > 0;
  const unit = [...new Set(voters.map((tally) => tally.unit))].find((one) => isUsual((tally) => tally.unit === one));

  const own = tallies.filter((tally) => !tally.unit || tally.unit === unit);
  const trailingMinus =
    !own.some(({ minus }) => minus === 'leading') &&
    (own.some(({ minus, hasMark }) => minus === 'trailing' && hasMark) || isUsual(({ minus }) => minus === 'trailing'));
  return { ...(unit && { unit }), ...(trailingMinus && { trailingMinus }) };
}

export const fitsSigns = ({ unit, minus }: Pick<SignTally, 'unit' | 'minus'>, signs: NumberSigns): boolean =>
  (!unit || unit === signs.unit) && (minus !== 'trailing' || signs.trailingMinus === true);
