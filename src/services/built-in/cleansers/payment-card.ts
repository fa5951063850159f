import creditCardType from 'credit-card-type';
import isLuhnNumber from 'validator/es/lib/isLuhnNumber';
import type { Mend } from '../define';
import { compact } from './compact';

export const mendPaymentCard: Mend = (text) => {
  const value = compact(text);
  if (!/^\d{12,19}$/.test(value) || !isLuhnNumber(value)) return undefined;
  const brand = creditCardType(value).find(({ lengths }) => lengths.includes(value.length));
  return brand && { value, more: { out_brand: brand.niceType } };
};
