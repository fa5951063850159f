import { type DateFormat, MONTHS, WEEKDAYS } from '../../../expression/formats/date-format';
import { datePatterns, type Field, type Strictness } from '../../../expression/formats/date-pattern';
import { fromRe2 } from './from-re2';

/** A time in UTC, and the digits that follow its seconds. */
export interface Moment {
  date: Date;
  fraction: string;
}

export type DateReader = (text: string) => Moment | undefined;

type Fields = Partial<Record<Field, string>>;

const initials = (name: string): string => name.slice(0, 3).toLowerCase();
const MONTH_INITIALS = MONTHS.map(initials);

export const weekdayOf = (date: Date): string => WEEKDAYS[(date.getUTCDay() + 6) % 7] ?? '';

function dayOf({ year = '', month = '1', day = '1', dayOfYear, weekday }: Fields): Date | undefined {
  const century = year.length > 2 ? 0 : Number(year) < 50 ? 2000 : 1900;
  const [fullYear, monthIndex] = [
    century + Number(year),
    month < 'A' ? Number(month) - 1 : MONTH_INITIALS.indexOf(initials(month)),
  ];
  const date = new Date(0);
  date.setUTCFullYear(fullYear, monthIndex, Number(dayOfYear ?? day));
  const isReal = date.getUTCFullYear() === fullYear && (dayOfYear !== undefined || date.getUTCMonth() === monthIndex);
  return isReal && (!weekday || initials(weekday) === initials(weekdayOf(date))) ? date : undefined;
}

function momentOf(fields: Fields): Moment | undefined {
  const { hour, minute = '0', second = '0', fraction = '', half, zone = '' } = fields;
  const date = dayOf(fields);
  if (!date || (half && Number(hour) > 12)) return undefined;
  if (hour) {
    const hours = half ? (Number(hour) % 12) + (/^p/i.test(half) ? 12 : 0) : Number(hour);
    const offset = Number(zone.replace(':', '').padEnd(5, '0')) || 0;
    date.setUTCHours(hours - Math.trunc(offset / 100), Number(minute) - (offset % 100), Number(second));
  }
  const year = date.getUTCFullYear();
  return year >= 1 && year <= 9999 ? { date, fraction: fraction.replace(/0+$/, '') } : undefined;
}

/** Reads by the same patterns as conditions do. */
export function dateReader(format: DateFormat, strictness: Exclude<Strictness, 'oracle'>): DateReader {
  const [{ pattern, fields } = { pattern: '', fields: [] }] = datePatterns(format, strictness);
  const expression = fromRe2(pattern);
  return (text) => {
    const groups = expression.exec(text);
    if (!groups) return undefined;
    const found: Fields = {};
    fields.forEach((field, index) => (found[field] = groups[index + 1]));
    return momentOf(found);
  };
}
