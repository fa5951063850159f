import { isSupportedCountry, parsePhoneNumberFromString } from 'libphonenumber-js/max/es6';
import type { Mend } from '../define';
import type { Values } from '../service';
import { countryOfRow } from './country';
import { ordinaryPhone } from './phone-shortcut';

/** Address books put marks of writing direction around a number. */
const DECORATION = /^tel:\s*|\p{Cf}/giu;

export function phoneMender(parameters: Values, unused: readonly string[]): Mend {
  const keepsExtension = unused.includes('out_extension');
  const countryOf = countryOfRow(parameters);
  return (text, inputs) => {
    const typed = text.replace(DECORATION, '').replace(/\s/g, ' ').replace(/^\(\+/, '+(');
    const country = countryOf(inputs);
    const defaultCountry = country && isSupportedCountry(country) ? country : undefined;
    if (!defaultCountry && /^[\d(][\d ()./-]{5}/.test(typed)) return { tag: 'UNKNOWN_COUNTRY' };
    const ordinary = ordinaryPhone(typed, defaultCountry);
    if (ordinary) return ordinary;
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
