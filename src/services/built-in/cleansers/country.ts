import codes from 'i18n-iso-countries/codes.json';
import german from 'i18n-iso-countries/langs/de.json';
import english from 'i18n-iso-countries/langs/en.json';
import spanish from 'i18n-iso-countries/langs/es.json';
import french from 'i18n-iso-countries/langs/fr.json';
import { SluiceError } from '../../../errors/sluice-error';
import type { Mend } from '../define';
import type { Values } from '../service';

type Names = Record<string, string | string[]>;

const keyOf = (name: string): string =>
  name
    .normalize('NFD')
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[\p{M}\s.,'’()-]/gu, '');

const namesIn = (names: Names, code: string): string[] => [names[code] ?? []].flat();

/** Each country's forms, under each of its spellings. */
const COUNTRIES = new Map<string, Set<Values>>();
for (const [alpha2 = '', alpha3 = '', numeric = ''] of codes) {
  const country = { alpha2, alpha3, numeric, name: namesIn(english.countries, alpha2)[0] ?? alpha2 };
  const names = [english, french, german, spanish].flatMap(({ countries }) => namesIn(countries, alpha2));
  for (const key of [alpha2, alpha3, numeric, ...names].map(keyOf))
    COUNTRIES.set(key, (COUNTRIES.get(key) ?? new Set<Values>()).add(country));
}

/** "n.a." is no Namibia, and "2.76" no Germany. */
const FALSE_FRIENDS = /^n\W+a\W*$|\d\D|\D\d/i;

function countriesNamed(text: string): Values[] {
  const found = COUNTRIES.get(keyOf(text));
  return found && !FALSE_FRIENDS.test(text) ? [...found] : [];
}

export function countryMender({ format = '' }: Values): Mend {
  return (text) => {
    const found = countriesNamed(text);
    return found.length > 1 ? { tag: 'AMBIGUOUS_COUNTRY' } : found[0]?.[format];
  };
}

/** Gives a row's country as two letters. The default is for rows that name none, never for one that is misspelt. */
export function countryOfRow({ default_country: unnamed = '' }: Values): (inputs: Values) => string | undefined {
  const codeOf = (text: string): string | undefined => {
    const found = countriesNamed(text);
    return found.length === 1 ? found[0]?.alpha2 : undefined;
  };
  const usual = codeOf(unnamed);
  if (unnamed && !usual) {
    const cause = `The default_country "${unnamed}" is not one country's name or code.`;
    throw new SluiceError({ cause, remedy: 'Give its two letters, such as US or DE.', field: 'parameters' });
  }
  return ({ in_country: named = '' }) => (named.trim() ? codeOf(named.trim()) : usual);
}
