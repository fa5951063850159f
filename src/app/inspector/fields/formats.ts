import { KNOWN_PATTERNS } from '../../../expression/pattern-words';
import type { Option } from '../../ui/options';

export const COMMON_PATTERNS: readonly Option[] = [
  { value: String.raw`\d+`, help: 'Digits only, such as 00420' },
  { value: String.raw`\d{5}`, help: 'Five digits, such as 10115' },
  { value: '[A-Z]{2}', help: 'Two capital letters, such as DE' },
  { value: String.raw`[A-Z]{2}-\d{4}`, help: 'A code, such as AB-1234' },
  { value: KNOWN_PATTERNS.name, help: "A name, such as Zoë O'Neil" },
  { value: KNOWN_PATTERNS.email, help: 'An email address, such as ada@example.com' },
  { value: KNOWN_PATTERNS.phone, help: 'A phone number, such as +44 20 7946 0000' },
  { value: KNOWN_PATTERNS.trimmed, help: 'No space at either end' },
];

/** The last day of 2026, at 14:05:09. */
const EXAMPLE: Record<string, string> = {
  YYYY: '2026',
  YY: '26',
  MONTH: 'DECEMBER',
  MON: 'DEC',
  MM: '12',
  DD: '31',
  HH24: '14',
  HH12: '02',
  HH: '02',
  MI: '05',
  SS: '09',
  AM: 'PM',
  PM: 'PM',
};
const PART = new RegExp(`"[^"]*"|${Object.keys(EXAMPLE).join('|')}`, 'gi');

/** A date in that format; nothing where the format has letters that the example does not cover. */
export function dateExample(format: string): string | undefined {
  if (/\p{L}/u.test(format.replaceAll(PART, ''))) return undefined;
  return format.replaceAll(PART, (part) => EXAMPLE[part.toUpperCase()] ?? part.slice(1, -1)) || undefined;
}

export const COMMON_DATE_FORMATS: readonly Option[] = [
  'YYYY-MM-DD',
  'YYYYMMDD',
  'DD/MM/YYYY',
  'MM/DD/YYYY',
  'DD.MM.YYYY',
  'DD-MON-YYYY',
  'YYYY-MM-DD HH24:MI:SS',
].map((value) => ({ value, help: dateExample(value) }));
