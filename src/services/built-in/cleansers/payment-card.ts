import creditCardType from 'credit-card-type';
import isLuhnNumber from 'validator/es/lib/isLuhnNumber';
import type { Mend } from '../define';
import { compact } from './compact';

/** The library's ranges of first digits, the most telling first. Its own search copies its table for every number. */
const RANGES = Object.values(creditCardType.types)
  .map((type) => creditCardType.getTypeInfo(type))
  .flatMap(({ niceType, patterns, lengths }) =>
    patterns.map((pattern) => {
      const [low = '', high = low] = [pattern].flat().map(String);
      return { from: low, before: `${high}:`, lengths, more: { out_brand: niceType } };
    }),
  )
  .sort((a, b) => b.from.length - a.from.length);

export const mendPaymentCard: Mend = (text) => {
  const value = compact(text);
  if (!/^\d{12,19}$/.test(value) || !isLuhnNumber(value)) return undefined;
  // A colon sorts after every digit.
  const range = RANGES.find(
    ({ from, before, lengths }) => value >= from && value < before && lengths.includes(value.length),
  );
  return range && { value, more: range.more };
};
