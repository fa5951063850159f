import { refusal, type Span } from '../tree';

const ELEMENTS =
  /^(?:YYYY|RRRR|IYYY|YY|RR|MONTH|MON|MM|MI|DDD|DD|DAY|DY|D|HH24|HH12|HH|SS|FF[1-9]?|[AP]M|[AP]\.M\.|TZH:?TZM|TZH|Q|WW|IW|J|FM|FX)/i;

/** One of Oracle's elements, or text that stands for itself. */
export type FormatPart =
  | { element: string; typed: string; padded: boolean }
  | { element?: undefined; text: string; quoted: boolean };

export interface DateFormat {
  parts: FormatPart[];
  /** FX: a value must be spelled exactly so. */
  exact: boolean;
}

const SAME: Record<string, string> = { HH: 'HH12', PM: 'AM', 'P.M.': 'A.M.' };
export const FORMAT_REMEDY =
  'Use YYYY, MM or MON, DD, HH24, MI and SS, as in DD/MM/YYYY; FMDD/MM/YYYY allows 1/2/2024.';

export function parseDateFormat(format: string, at?: { span?: Span }): DateFormat {
  if (format.length > 100) throw refusal(at, 'The date format is longer than 100 characters.', FORMAT_REMEDY);
  const parts: FormatPart[] = [];
  let [rest, padded, exact] = [format, true, false];
  while (rest !== '') {
    const typed = ELEMENTS.exec(rest)?.[0];
    const text = typed ?? /^(?:"[^"]*"|[TZ]|[^\p{L}\p{N}"%]|[年月日])/u.exec(rest)?.[0];
    if (text === undefined) {
      throw refusal(at, `The date format "${format}" cannot be read from "${rest}" on.`, FORMAT_REMEDY);
    }
    const element = typed?.toUpperCase();
    if (element === undefined) parts.push({ text: text.replaceAll('"', ''), quoted: /^["\p{L}]/u.test(text) });
    else if (element === 'FM') padded = !padded;
    else if (element === 'FX') exact = true;
    else parts.push({ element: SAME[element] ?? element, typed: text, padded });
    rest = rest.slice(text.length);
  }
  if (!parts.some((part) => part.element)) throw refusal(at, `"${format}" is no date format.`, FORMAT_REMEDY);
  return { parts, exact };
}

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
