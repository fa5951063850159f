import type { Mend } from '../define';
import type { Values } from '../service';
import { countryOfRow } from './country';
import { hasPostalCodes, hasShapeOf } from './postal-shapes';

/** Where a country's post divides its codes: the first part, the separator and the second part. */
const LAYOUTS: [countries: string, first: string, separator: string, second: string][] = [
  ['GB', 'BFPO|(?!BFPO)\\w{2,4}', ' ', '\\d[A-Z]{2}|\\d+'],
  ['GG IM JE CA FK GI GS IO PN SH TC', '\\w{2,4}', ' ', '\\w{3}'],
  ['IE', '\\w{3}', ' ', '\\w{4}'],
  ['NL', '\\d{4}', ' ', '\\w\\w'],
  ['CZ GR SE SK', '\\d{3}', ' ', '\\d\\d'],
  ['FR', '\\d\\d', '', '\\d{3}'],
  ['US AS FM GU MH MP PR PW VI', '\\d{5}', '-', '\\d{4}'],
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

/** What a country's post writes before its codes. A code is right without it too. */
const PREFIXES: Record<string, string | undefined> = {
  ...Object.fromEntries('AX CH FI FO HR LT LV MC MD SE SI'.split(' ').map((country) => [country, `${country}-`])),
  AZ: 'AZ ',
  HT: 'HT',
  LI: 'FL-',
  LU: 'L-',
  PR: 'PR ',
};

/** A code's prefix, as it should be written, and the rest. */
function withPrefixApart(code: string, country: string): [prefix: string, rest: string] {
  const [, letters, rest = ''] = /^([A-Z]+) ?-? ?(\d.*)/.exec(code) ?? [];
  const prefix = PREFIXES[country];
  return prefix && prefix.replace(/\W/, '') === letters ? [prefix, rest] : ['', code];
}

export function postalCodeMender(parameters: Values): Mend {
  const countryOf = countryOfRow(parameters);
  return (text, inputs) => {
    const named = countryOf(inputs);
    // Åland is part of Finland, and has a prefix of its own.
    const country = named === 'FI' && /^AX/i.test(text) ? 'AX' : named;
    if (!country) return { tag: 'UNKNOWN_COUNTRY' };
    if (!hasPostalCodes(country)) return { tag: 'COULD_NOT_VERIFY' };
    const typed = text.replace(/\s+/g, ' ').replace(/\p{Pd}/gu, '-');
    if (!/^[\dA-Za-z -]+$/.test(typed)) return undefined;
    const [prefix, rest] = withPrefixApart(typed.toUpperCase(), country);
    const layout = LAYOUT_OF.get(country);
    const code = layout ? rest.replace(layout.parts, layout.written) : rest;
    return hasShapeOf(country, code) ? prefix + code : undefined;
  };
}
