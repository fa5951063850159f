import type { NumberSigns } from '../expression/column';
import { asPercentage } from '../expression/literals';

/** `dividend / divisor` with that many decimals, exactly, halves away from zero. */
export function quotient(dividend: bigint, divisor: bigint, decimals: number): string {
  const size = dividend < 0n ? -dividend : dividend;
  const units = divisor === 0n ? 0n : (size * 10n ** BigInt(decimals) * 2n + divisor) / (divisor * 2n);
  const digits = String(units).padStart(decimals + 1, '0');
  return `${dividend < 0n && units > 0n ? '-' : ''}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

export const withoutTrailingZeros = (number: string): string =>
  number.includes('.') ? number.replace(/\.?0*$/, '') : number;

/** With one decimal. A share of nothing is 0.0. */
export const percentage = (part: number, whole: number): string => quotient(BigInt(part) * 100n, BigInt(whole), 1);

export const average = (total: bigint | number, count: bigint | number, decimals = 2): string =>
  withoutTrailingZeros(quotient(BigInt(total), BigInt(count), decimals));

/** A plain figure of a column as people read it there: 0.075 as 7.5% among percentages. */
export const figureIn = ({ unit }: NumberSigns, figure = ''): string =>
  unit === '%' && figure !== '' ? asPercentage(figure) : figure;

export const rowsOf = (tallies: readonly { rows: number }[]): number =>
  tallies.reduce((sum, { rows }) => sum + rows, 0);
