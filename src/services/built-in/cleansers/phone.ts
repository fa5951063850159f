import { isSupportedCountry, parsePhoneNumberFromString, PhoneNumber } from 'libphonenumber-js/max/es6';
import type { Mend } from '../define';
import type { Values } from '../service';
import { countryOfRow } from './country';

/** Address books put marks of writing direction around a number. */
const DECORATION = /^tel:\s*|\p{Cf}/giu;

/** A valid number that is plainly typed in its international form. It needs no parsing, which takes most of the time. */
export function plainPhone(text: string): string | undefined {
  if (!/^\+\d[\d ()./-]*\d$/.test(text)) return undefined;
  try {
    const phone = new PhoneNumber(`+${text.replace(/\D/g, '')}`);
    return phone.isValid() ? phone.number : undefined;
  } catch {
    // No country has that calling code.
    return undefined;
  }
}

export function phoneMender(parameters: Values, unused: readonly string[]): Mend {
  const keepsExtension = unused.includes('out_extension');
  const countryOf = countryOfRow(parameters);
  return (text, inputs) => {
    const typed = text.replace(DECORATION, '').replace(/\s/g, ' ').replace(/^\(\+/, '+(');
    const country = countryOf(inputs);
    const defaultCountry = country && isSupportedCountry(country) ? country : undefined;
    if (!defaultCountry && /^[\d(][\d ()./-]{5}/.test(typed)) return { tag: 'UNKNOWN_COUNTRY' };
    const plain = plainPhone(typed);
    if (plain) return plain;
    const phone = parsePhoneNumberFromString(typed, { defaultCountry, extract: false });
    if (!phone?.isValid()) return undefined;
    const { number: value, ext } = phone;
    if (!ext) return value;
    const more = { out_extension: ext };
    return keepsExtension
      ? { value: `${value} ext. ${ext}`, tag: 'EXTENSION_KEPT', more }
      : { value, tag: 'EXTENSION_SPLIT_OFF', more };
  };
}
