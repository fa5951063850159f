import { euVat, stdnum, type Validator } from 'stdnum';
import type { Mend } from '../define';
import type { Values } from '../service';
import { compact } from './compact';
import { countryOfRow } from './country';
import { withoutStackTraces } from './stack-traces';

/** By prefix. Greece's is EL, and Northern Ireland has its own. */
const CHECKS: Record<string, Validator | undefined> = {
  ...Object.fromEntries(Object.entries(euVat).map(([country, [check]]) => [country, check])),
  AD: undefined,
  EL: stdnum.GR?.vat,
  GB: stdnum.GB?.vat,
  XI: stdnum.GB?.vat,
  NO: stdnum.NO?.mva,
};

export function vatNumberMender(parameters: Values): Mend {
  const countryOf = countryOfRow(parameters);
  return (text, inputs) => {
    const code = compact(text);
    if (!/\d/.test(code)) return undefined;
    const hasPrefix = CHECKS[code.slice(0, 2)] !== undefined;
    const country = hasPrefix ? code.slice(0, 2) : countryOf(inputs);
    if (!country) return { tag: 'UNKNOWN_COUNTRY' };
    const check = CHECKS[country];
    if (!check) return { tag: 'COULD_NOT_VERIFY' };
    const [prefix, rest] = [country === 'GR' ? 'EL' : country, hasPrefix ? code.slice(2) : code];
    // A Swiss number starts with CHE, which is part of it.
    const number = prefix === 'CH' ? prefix + rest : rest;
    const result = withoutStackTraces(() => check.validate(number));
    // The library pads some short numbers with zeros, and skips a second prefix.
    return result.isValid && result.compact === number ? prefix + rest : undefined;
  };
}
