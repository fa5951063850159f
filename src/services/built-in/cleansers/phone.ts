import {
  type CountryCode,
  isSupportedCountry,
  parsePhoneNumberFromString,
  PhoneNumber,
} from 'libphonenumber-js/max/es6';
import type { Mend } from '../define';
import type { Values } from '../service';
import { countryOfRow } from './country';

/** Address books put marks of writing direction around a number, and spreadsheets an apostrophe before it or decimals after. */
const DECORATION = /^tel:\s*|^'|\p{Cf}|(?<=^[1-9]\d{5,14})\.0+$/giu;
/** E.164 allows 15 digits after the plus. The library's plans allow more. */
const LONGEST_NUMBER = 16;
const LONGEST_AREA_CODE = 5;

function parsed(text: string, defaultCountry: CountryCode | undefined): PhoneNumber | undefined {
  const phone = parsePhoneNumberFromString(text, { defaultCountry, extract: false });
  return phone?.isValid() ? phone : undefined;
}

/** In 030 123456/57 the slash starts another number. Where lengths vary, the two together would pass as one. */
function isSeveral(text: string, defaultCountry: CountryCode | undefined): boolean {
  return [...text.matchAll(/\//g)].some(
    ({ index }) =>
      index > LONGEST_AREA_CODE &&
      (parsed(text.slice(0, index), defaultCountry)?.nationalNumber.length ?? 0) > LONGEST_AREA_CODE,
  );
}

/** A valid number that is plainly typed in its international form. It needs no parsing, which takes most of the time. */
export function plainPhone(text: string): PhoneNumber | undefined {
  if (!/^\+\d[\d ()./-]*\d$/.test(text)) return undefined;
  try {
    const phone = new PhoneNumber(`+${text.replace(/\D/g, '')}`);
    return phone.isValid() ? phone : undefined;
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
    const { number: value, ext } = plainPhone(typed) ?? parsed(typed, defaultCountry) ?? {};
    if (!value || value.length > LONGEST_NUMBER || isSeveral(typed, defaultCountry)) return undefined;
    if (!ext) return value;
    const more = { out_extension: ext };
    return keepsExtension
      ? { value: `${value} ext. ${ext}`, tag: 'EXTENSION_KEPT', more }
      : { value, tag: 'EXTENSION_SPLIT_OFF', more };
  };
}
