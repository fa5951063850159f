import { escapedForPattern, SPACE } from '../../patterns/pieces';
import { refusal, type Span } from '../tree';
import { FORMAT_REMEDY, MONTHS, WEEKDAYS, type DateFormat, type FormatPart } from './date-format';

/**
 * How closely a value must follow its format. `exact`: to the letter. `oracle`: as TO_DATE allows, with any separator
 * and without leading zeros. `column`: the same, and a time may follow.
 */
export type Strictness = 'exact' | 'oracle' | 'column';

export type DateField = 'year' | 'month' | 'day' | 'dayOfYear' | 'weekday' | TimeField;
type TimeField = 'hour' | 'minute' | 'second' | 'fraction' | 'half' | 'zone';

/** A pattern, with the field that each of its groups captures. */
export interface DatePattern {
  pattern: string;
  fields: DateField[];
}

const short = (names: string[]): string => names.map((name) => name.slice(0, 3)).join('|');
const ANY_MONTH = `${MONTHS.join('|')}|Sept|${short(MONTHS)}`;
const ANY_WEEKDAY = `${WEEKDAYS.join('|')}|${short(WEEKDAYS)}`;
const HALF = String.raw`[AP]\.?M\.?`;
const OFFSET = String.raw`[+-](?:0\d|1[0-4])`;
const ZONE = String.raw`Z|UTC|GMT|${OFFSET}(?::?[0-5]\d)?`;
const YEAR = String.raw`\d{4}`;
const SHORT_YEAR = String.raw`\d{4}|\d\d`;
const [TWELVE, SIXTY] = ['0[1-9]|1[0-2]', String.raw`[0-5]\d`];

/** `full` is the exact spelling, `bare` what FM adds to it, and `loose` what is read beyond both. */
const ELEMENTS: Record<string, { field: DateField; full: string; bare?: string; loose?: string }> = {
  YYYY: { field: 'year', full: YEAR },
  RRRR: { field: 'year', full: YEAR, loose: SHORT_YEAR },
  YY: { field: 'year', full: String.raw`\d\d`, loose: SHORT_YEAR },
  RR: { field: 'year', full: String.raw`\d\d`, loose: SHORT_YEAR },
  MM: { field: 'month', full: TWELVE, bare: '[1-9]', loose: ANY_MONTH },
  MON: { field: 'month', full: short(MONTHS), loose: ANY_MONTH },
  MONTH: { field: 'month', full: MONTHS.join('|'), loose: ANY_MONTH },
  DD: { field: 'day', full: String.raw`0[1-9]|[12]\d|3[01]`, bare: '[1-9]' },
  DDD: { field: 'dayOfYear', full: String.raw`\d{3}`, bare: String.raw`\d\d?` },
  DY: { field: 'weekday', full: short(WEEKDAYS), loose: ANY_WEEKDAY },
  DAY: { field: 'weekday', full: WEEKDAYS.join('|'), loose: ANY_WEEKDAY },
  HH24: { field: 'hour', full: String.raw`[01]\d|2[0-3]`, bare: String.raw`\d` },
  HH12: { field: 'hour', full: TWELVE, bare: '[1-9]' },
  MI: { field: 'minute', full: SIXTY, bare: String.raw`\d` },
  SS: { field: 'second', full: SIXTY, bare: String.raw`\d` },
  FF: { field: 'fraction', full: String.raw`\d{1,9}` },
  AM: { field: 'half', full: '[AP]M', loose: HALF },
  'A.M.': { field: 'half', full: String.raw`[AP]\.M\.`, loose: HALF },
  'TZH:TZM': { field: 'zone', full: `${OFFSET}:${SIXTY}`, loose: ZONE },
  TZHTZM: { field: 'zone', full: `${OFFSET}${SIXTY}`, loose: ZONE },
  TZH: { field: 'zone', full: OFFSET, loose: ZONE },
};
for (let digits = 1; digits <= 9; digits++) {
  ELEMENTS[`FF${digits}`] = { field: 'fraction', full: String.raw`\d{${digits}}`, loose: String.raw`\d{1,${digits}}` };
}

const TIME_FIELDS: DateField[] = ['hour', 'minute', 'second', 'fraction', 'half', 'zone'];
/** Any time after a date. Its groups are those of TIME_FIELDS. */
const ANY_TIME = String.raw`(?:(?:T|,?${SPACE}+)([01]?\d|2[0-3]):(${SIXTY})(?::(${SIXTY})(?:[.,](\d+))?)?${SPACE}*(${HALF})?${SPACE}*(${ZONE})?)?`;

const SEPARATOR = String.raw`[^\pL\pN]`;
const fieldOf = (part: FormatPart | undefined): DateField | undefined => ELEMENTS[part?.element ?? '']?.field;
const isTime = (part: FormatPart): boolean => TIME_FIELDS.some((field) => field === fieldOf(part));
const isDigits = (part: FormatPart | undefined): boolean =>
  part?.element !== undefined && !/^(MON|MONTH|DY|DAY|A.*|TZ.*)$/.test(part.element);

/** Refuses a format that dates can be written in but not read from. */
export function checkReadable({ parts }: DateFormat, at?: { span?: Span }): void {
  const fields = parts.map(fieldOf);
  for (const [index, { element }] of parts.entries()) {
    if (element === undefined) continue;
    if (!fields[index]) throw refusal(at, `A date cannot be read by the element ${element}.`, FORMAT_REMEDY);
    if (fields.indexOf(fields[index]) === index) continue;
    const remedy = element === 'MM' ? 'Minutes are MI, as in HH24:MI:SS.' : FORMAT_REMEDY;
    throw refusal(at, `The date format gives the ${fields[index]} twice.`, remedy);
  }
}

function exactPattern(parts: FormatPart[]): string {
  const piece = (part: FormatPart): string => {
    if (part.element === undefined) return `(?-i:${escapedForPattern(part.text)})`;
    const { full, bare } = ELEMENTS[part.element] ?? {};
    return `(${[full, ...(bare && !part.padded ? [bare] : [])].join('|')})`;
  };
  return parts.map(piece).join('');
}

function loosePattern(parts: FormatPart[], mayEndShort: boolean): string {
  const pieces = parts.map((part, index) => {
    const [before, after] = [parts[index - 1], parts[index + 1]];
    if (part.element === undefined) {
      if (part.quoted) return escapedForPattern(part.text);
      // A zone's sign is no separator.
      if (fieldOf(after) === 'zone') return `${SPACE}*`;
      return `${SEPARATOR}${isDigits(before) && isDigits(after) ? '+' : '*'}`;
    }
    const { full, bare, loose, field } = ELEMENTS[part.element] ?? {};
    // Digits that touch have only their width to tell them apart.
    const needsWidth = isDigits(part) && (isDigits(after) || (isDigits(before) && !mayEndShort));
    const spellings = needsWidth ? [field === 'month' && loose, full] : [loose, full, bare];
    const ordinal = field === 'day' && !needsWidth ? '(?:st|nd|rd|th)?' : '';
    return `(${spellings.filter(Boolean).join('|')})${ordinal}`;
  });
  // A value may stop after any element of a time that ends the format.
  const lastOfDate = parts.findLastIndex((part) => part.element !== undefined && !isTime(part));
  const mayStop = (index: number): boolean => index >= lastOfDate && parts[index]?.element !== undefined;
  return pieces.reduceRight((tail, piece, index) => piece + (mayStop(index) && tail ? `(?:${tail})?` : tail), '');
}

/** The patterns that a value in `format` may follow, to be tried in order. */
export function datePatterns({ parts, exact }: DateFormat, strictness: Strictness): DatePattern[] {
  const fields = parts.map(fieldOf).filter((field) => field !== undefined);
  if (exact || strictness === 'exact') return [{ pattern: `(?i)^${exactPattern(parts)}$`, fields }];
  const addsTime = strictness === 'column' && !parts.some(isTime);
  const spelled = (spelling: FormatPart[], mayEndShort: boolean): DatePattern => ({
    pattern: `(?i)^${SPACE}*${loosePattern(spelling, mayEndShort)}${addsTime ? ANY_TIME : ''}${SPACE}*$`,
    fields: addsTime ? [...fields, ...TIME_FIELDS] : fields,
  });
  const compact = parts.filter((part) => part.element !== undefined || part.quoted);
  const isCompactToo = strictness === 'oracle' && compact.length < parts.length;
  return [spelled(parts, strictness === 'oracle'), ...(isCompactToo ? [spelled(compact, false)] : [])];
}
