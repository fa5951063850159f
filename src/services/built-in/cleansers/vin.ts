import type { Mend } from '../define';
import type { Values } from '../service';
import { compact } from './compact';

/** 49 CFR 565.15: a character's value is its place here, modulo 10. The ninth character is the check digit. */
const VALUES = '0123456789.ABCDEFGH..JKLMN.P.R..STUVWXYZ';
const WEIGHTS = [8, 7, 6, 5, 4, 3, 2, 10, 0, 9, 8, 7, 6, 5, 4, 3, 2];
const NORTH_AMERICA_OR_CHINA = /^(?:[1-5L]|7[F-Z0])/;

function checkDigit(vin: string): string {
  const sum = WEIGHTS.reduce((total, weight, at) => total + weight * (VALUES.indexOf(vin.charAt(at)) % 10), 0);
  return '0123456789X'.charAt(sum % 11);
}

export function vinMender({ check_digit: where }: Values): Mend {
  return (text) => {
    const vin = compact(text);
    if (!/^[\dA-HJ-NPR-Z]{17}$/.test(vin)) return undefined;
    const isExempt = where === 'regional' && !NORTH_AMERICA_OR_CHINA.test(vin);
    return isExempt || vin[8] === checkDigit(vin) ? vin : undefined;
  };
}
