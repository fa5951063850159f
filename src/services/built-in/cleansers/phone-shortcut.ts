import { type CountryCode, Metadata } from 'libphonenumber-js/max/es6';
import plans from 'libphonenumber-js/max/metadata';

/** What the library's numbering plans have beyond their declared type. */
interface NumberingPlan {
  callingCode(): string;
  IDDPrefix(): string;
  nationalPrefix(): string | undefined;
  nationalPrefixForParsing(): string | undefined;
  nationalNumberPattern(): string;
  type(name: string): { pattern(): string; possibleLengths(): number[] } | undefined;
}

type Reader = (digits: string, isNational: boolean) => string | undefined;

function readerFor(country: CountryCode): Reader {
  const metadata = new Metadata();
  metadata.selectNumberingPlan(country);
  const plan = metadata.numberingPlan as unknown as NumberingPlan;
  const kinds = ['FIXED_LINE', 'MOBILE'].flatMap((name) => {
    const kind = plan.type(name);
    const lengths = kind?.possibleLengths().map((length) => `.{${length}}`);
    return kind?.pattern() ? `(?=(?:${lengths?.join('|')})$)(?:${kind.pattern()})` : [];
  });
  const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);
  const [general, ordinary] = [whole(plan.nationalNumberPattern()), whole(kinds.join('|'))];
  const [code, trunk] = [plan.callingCode(), plan.nationalPrefix()];
  const abroad = new RegExp(`^(?:${plan.IDDPrefix()}|${code})`);
  const prefixes = new RegExp(`^(?:${plan.nationalPrefixForParsing() || '$'})`);
  return (digits, isNational) => {
    const prefix = prefixes.exec(digits)?.[0] ?? '';
    if ((isNational && abroad.test(digits)) || (prefix && (prefix !== trunk || general.test(digits)))) return undefined;
    const number = digits.slice(prefix.length);
    return general.test(number) && ordinary.test(number) ? `+${code}${number}` : undefined;
  };
}

const readers = new Map<CountryCode, Reader>();

function read(country: CountryCode | undefined, digits: string, isNational: boolean): string | undefined {
  if (!country) return undefined;
  if (!readers.has(country)) readers.set(country, readerFor(country));
  return readers.get(country)?.(digits, isNational);
}

/**
 * An ordinary, plainly typed number in E.164. Undefined leaves the question to the library, whose parser is several
 * times slower because it compiles these same patterns for every number.
 */
export function ordinaryPhone(text: string, country: CountryCode | undefined): string | undefined {
  if (!/^[+(]?\d[\d ()./-]*\d$/.test(text)) return undefined;
  const digits = text.replace(/\D/g, '');
  if (!text.startsWith('+')) return read(country, digits, true);
  const length = [1, 2].find((some) => digits.slice(0, some) in plans.country_calling_codes) ?? 3;
  return read(plans.country_calling_codes[digits.slice(0, length)]?.[0], digits.slice(length), false);
}
