import { postcodeValidator, postcodeValidatorExistsForCountry } from 'postcode-validator';
import type { Mend } from '../define';
import type { Values } from '../service';
import { countryOfRow } from './country';

/** Where a country's post divides its codes: the first part, the separator and the second part. */
const LAYOUTS: [countries: string, first: string, separator: string, second: string][] = [
  ['GB GG IM JE CA', '\\w{2,4}', ' ', '\\w{3}'],
  ['IE', '\\w{3}', ' ', '\\w{4}'],
  ['NL', '\\d{4}', ' ', '\\w\\w'],
  ['CZ GR SE SK', '\\d{3}', ' ', '\\d\\d'],
  ['FR', '\\d\\d', '', '\\d{3}'],
  ['US PR', '\\d{5}', '-', '\\d{4}'],
  ['BR', '\\d{5}', '-', '\\d{3}'],
  ['JP', '\\d{3}', '-', '\\d{4}'],
  ['PL', '\\d\\d', '-', '\\d{3}'],
  ['PT', '\\d{4}', '-', '\\d{3}'],
];

const LAYOUT_OF = new Map(
  LAYOUTS.flatMap(([countries, first, separator, second]) => {
    const layout = { parts: new RegExp(`^(${first}) ?-? ?(${second})$`), written: `$1${separator}$2` };
    return countries.split(' ').map((country) => [country, layout] as const);
  }),
);

export function postalCodeMender(parameters: Values): Mend {
  const countryOf = countryOfRow(parameters);
  return (text, inputs) => {
    const country = countryOf(inputs);
    if (!country) return { tag: 'UNKNOWN_COUNTRY' };
    if (!postcodeValidatorExistsForCountry(country)) return { tag: 'COULD_NOT_VERIFY' };
    const typed = text.replace(/\s+/g, ' ').replace(/\p{Pd}/gu, '-');
    if (!/^[\dA-Za-z -]+$/.test(typed)) return undefined;
    const layout = LAYOUT_OF.get(country);
    const code = layout ? typed.toUpperCase().replace(layout.parts, layout.written) : typed.toUpperCase();
    return postcodeValidator(code, country) ? code : undefined;
  };
}
