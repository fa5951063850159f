import { sql, type Sql } from '../../database/sql';
import type { DateFormat, FormatPart } from './date-format';

const CODES: Record<string, string> = {
  YYYY: '%Y',
  RRRR: '%Y',
  IYYY: '%G',
  YY: '%y',
  RR: '%y',
  MM: '%m',
  DD: '%d',
  DDD: '%j',
  IW: '%V',
  HH24: '%H',
  HH12: '%I',
  MI: '%M',
  SS: '%S',
};
const NAMES: Record<string, string> = { MON: '%b', MONTH: '%B', DY: '%a', DAY: '%A' };
/** Dates are kept in UTC. */
const ZONES: Record<string, string> = { 'TZH:TZM': '+00:00', TZHTZM: '+0000', TZH: '+00' };
const LONGEST_NAME = 9;

function digits(date: Sql, element: string): Sql {
  const code = CODES[element];
  if (code) return sql`strftime(${date}, ${code})`;
  if (element === 'WW') return sql`lpad(CAST((dayofyear(${date}) + 6) // 7 AS VARCHAR), 2, '0')`;
  if (element === 'Q') return sql`CAST(quarter(${date}) AS VARCHAR)`;
  if (element === 'D') return sql`CAST(dayofweek(${date}) + 1 AS VARCHAR)`;
  return sql`CAST(date_diff('day', DATE '1970-01-01', CAST(${date} AS DATE)) + 2440588 AS VARCHAR)`;
}

function written(date: Sql, part: FormatPart, fraction: Sql): Sql {
  if (part.element === undefined) return sql`${part.text}`;
  const { element, typed, padded } = part;
  const [name, zone] = [NAMES[element], ZONES[element]];
  // A name takes the case in which its element was typed.
  const cased = (text: Sql): Sql => {
    if (/^[a-z]/.test(typed)) return sql`lower(${text})`;
    return /^.[a-z]/.test(typed) ? text : sql`upper(${text})`;
  };
  if (zone) return sql`${zone}`;
  if (name) {
    const text = cased(sql`strftime(${date}, ${name})`);
    return padded && /[A-Z]/.test(name) ? sql`rpad(${text}, ${LONGEST_NAME}, ' ')` : text;
  }
  if (element === 'AM') return cased(sql`strftime(${date}, '%p')`);
  if (element === 'A.M.') return cased(sql`left(strftime(${date}, '%p'), 1) || '.M.'`);
  if (element.startsWith('FF')) return sql`rpad(${fraction}, ${Number(element[2] ?? 6)}, '0')`;
  return padded ? digits(date, element) : sql`regexp_replace(${digits(date, element)}, '^0+(\d)', '\1')`;
}

/** As Oracle's TO_CHAR writes it, in English. `fraction` is the digits that follow the seconds. */
export const dateAsFormat = (date: Sql, { parts }: DateFormat, fraction = sql`strftime(${date}, '%f')`): Sql =>
  sql`CASE WHEN ${date} IS NOT NULL THEN ${sql.join(
    parts.map((part) => written(date, part, fraction)),
    ' || ',
  )} END`;
