import { COUNTRY, EMAIL, IP_ADDRESS, PHONE, POSTAL_CODE, WEB_ADDRESS } from './definitions/addresses';
import { IBAN, PAYMENT_CARD, SSN, VAT_NUMBER, VIN } from './definitions/identifiers';
import { DATE, NUMBER, TEXT } from './definitions/values';
import type { BuiltIn } from './service';

/** Every built-in service, in the order that lists show. */
export const BUILT_INS: readonly BuiltIn[] = [
  EMAIL,
  PHONE,
  DATE,
  NUMBER,
  TEXT,
  COUNTRY,
  POSTAL_CODE,
  WEB_ADDRESS,
  IP_ADDRESS,
  IBAN,
  PAYMENT_CARD,
  VAT_NUMBER,
  SSN,
  VIN,
];
