import { validate } from 'stdnum/lib/esm/us/ssn';
import type { Mend } from '../define';
import { withoutStackTraces } from './stack-traces';

/** No serial number is 0000, which the library overlooks. */
const PARTS = /^(\d{3})[\s.\p{Pd}]*(\d\d)[\s.\p{Pd}]*(?!0000)(\d{4})$/u;

export const mendSsn: Mend = (text) => {
  const parts = PARTS.exec(text)?.slice(1);
  return parts && withoutStackTraces(() => validate(parts.join(''))).isValid ? parts.join('-') : undefined;
};
