import type { Mend } from '../define';
import type { Values } from '../service';
import { countryOfRow } from './country';
import { VAT_CHECKS } from './vat-checks';

const SEPARATORS = /[\s.:/()\p{Pd}]/gu;

/** The countries and territories whose numbers do not start with their own code. */
const PREFIX_OF: Record<string, string | undefined> = {
  AX: 'FI',
  GF: 'FR',
  GP: 'FR',
  GR: 'EL',
  IM: 'GB',
  MC: 'FR',
  MQ: 'FR',
  RE: 'FR',
  YT: 'FR',
};

/** The One Stop Shop's numbers are for traders anywhere, and Northern Ireland's are the United Kingdom's. */
const fits = (prefix: string, ofRow: string): boolean =>
  [ofRow, 'EU', 'IM'].includes(prefix) || (prefix === 'XI' && ofRow === 'GB');

/** Numbers from before these countries lengthened theirs, which they did with zeros in front. */
const SHORT_FORMS: Record<string, { shape: RegExp; length: number } | undefined> = {
  BE: { shape: /^\d{9}$/, length: 10 },
  EL: { shape: /^\d{8}$/, length: 9 },
  NL: { shape: /^\d{7,8}B\d\d$/, length: 12 },
};

export function vatNumberMender(parameters: Values): Mend {
  const countryOf = countryOfRow(parameters);
  return (text, inputs) => {
    const bare = text.replace(SEPARATORS, '');
    if (!/^[\dA-Za-z+*]+$/.test(bare) || !/\d/.test(bare)) return undefined;
    const code = bare.toUpperCase().replace(/^GR/, 'EL');
    const country = countryOf(inputs);
    const ofRow = country && (PREFIX_OF[country] ?? country);
    const hasPrefix = VAT_CHECKS[code.slice(0, 2)] !== undefined;
    const prefix = hasPrefix ? code.slice(0, 2) : ofRow;
    if (!prefix) return { tag: 'UNKNOWN_COUNTRY' };
    const check = VAT_CHECKS[prefix];
    if (!check) return { tag: 'COULD_NOT_VERIFY' };

    const given = hasPrefix ? code.slice(2) : code;
    const short = SHORT_FORMS[prefix];
    const number = short?.shape.test(given) ? given.padStart(short.length, '0') : given;
    // A Swiss number starts with CHE, which is part of it.
    if (!check(prefix === 'CH' ? prefix + number : number)) return undefined;
    if (ofRow && inputs.in_country?.trim() && !fits(prefix, ofRow)) return { tag: 'COUNTRY_MISMATCH' };
    return number === given ? prefix + number : { value: prefix + number, tag: 'LEADING_ZEROS_ADDED' };
  };
}
