import { type DateFormat, type FormatPart, MONTHS } from '../../../expression/formats/date-format';
import { type Moment, weekdayOf } from './date-reader';

export type DateWriter = (moment: Moment) => string;

const DAY = 86_400_000;
const dayOfYear = (date: Date): number => (date.getTime() - new Date(date).setUTCMonth(0, 0)) / DAY;

const NUMBERS: Record<string, [width: number, (date: Date) => number]> = {
  YYYY: [4, (date) => date.getUTCFullYear()],
  RRRR: [4, (date) => date.getUTCFullYear()],
  MM: [2, (date) => date.getUTCMonth() + 1],
  DD: [2, (date) => date.getUTCDate()],
  DDD: [3, dayOfYear],
  HH24: [2, (date) => date.getUTCHours()],
  HH12: [2, (date) => date.getUTCHours() % 12 || 12],
  MI: [2, (date) => date.getUTCMinutes()],
  SS: [2, (date) => date.getUTCSeconds()],
};

const monthOf = (date: Date): string => MONTHS[date.getUTCMonth()] ?? '';

/** Names are not padded, since a date-format rule would not pass them so. */
const WORDS: Record<string, (date: Date) => string> = {
  MONTH: monthOf,
  MON: (date) => monthOf(date).slice(0, 3),
  DAY: weekdayOf,
  DY: (date) => weekdayOf(date).slice(0, 3),
  AM: (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  'A.M.': (date) => (date.getUTCHours() < 12 ? 'A.M.' : 'P.M.'),
  'TZH:TZM': () => '+00:00',
  TZHTZM: () => '+0000',
  TZH: () => '+00',
};

function partWriter(part: FormatPart): DateWriter {
  if (part.element === undefined) return () => part.text;
  const { element, typed, padded } = part;
  const [number, word] = [NUMBERS[element], WORDS[element]];
  if (number) return ({ date }) => String(number[1](date)).padStart(padded || number[0] === 4 ? number[0] : 1, '0');
  if (word && /^[a-z]/.test(typed)) return ({ date }) => word(date).toLowerCase();
  if (word) return /^.[a-z]/.test(typed) ? ({ date }) => word(date) : ({ date }) => word(date).toUpperCase();
  const digits = element.startsWith('FF') ? Number(element[2] ?? 6) : 0;
  return ({ fraction }) => fraction.padEnd(digits, '0').slice(0, digits);
}

/** It writes nothing for an element that cannot be read back, such as a year of two digits. */
export function dateWriter({ parts }: DateFormat): DateWriter {
  const writers = parts.map(partWriter);
  return (moment) => writers.reduce((text, write) => text + write(moment), '');
}
