import { isValidIBAN } from 'ibantools';
import type { Mend } from '../define';
import { compact } from './compact';

export const mendIban: Mend = (text) => {
  const iban = compact(text.replace(/^IBAN:?/i, ''));
  return isValidIBAN(iban) ? iban : undefined;
};
