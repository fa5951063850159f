import { quoteColumn } from '../../expression/print';

export const TOTALS = { SUM: 'Sum', COUNT: 'Count', MIN: 'Lowest', MAX: 'Highest' };

export interface Total {
  of: keyof typeof TOTALS;
  /** A count is of rows, and has none. */
  column?: string;
}

export const totalText = ({ of, column }: Total): string =>
  `${of}(${of === 'COUNT' || column === undefined ? '*' : quoteColumn(column)})`;

/** Nothing for a formula that the pickers cannot show. */
export function totalIn(text: string, columns: readonly string[]): Total | undefined {
  const of = Object.keys(TOTALS).find((name): name is Total['of'] => text.startsWith(`${name}(`));
  const candidates = of === 'COUNT' ? [{ of }] : of ? columns.map((column) => ({ of, column })) : [];
  return candidates.find((total) => totalText(total) === text);
}

export const nameOfTotal = ({ of, column }: Total, table: string): string =>
  `${of === 'COUNT' ? table : column}_${TOTALS[of].toLowerCase()}`;
