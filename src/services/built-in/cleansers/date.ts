import { type Sql, sql } from '../../../database/sql';
import { SluiceError } from '../../../errors/sluice-error';
import { letting } from '../../../expression/emit/bindings';
import type { DateFormat } from '../../../expression/formats/date-format';
import { dateInFormat, ISO_FORMAT, PLAIN_FORMATS, readableFormat } from '../../../expression/formats/date-reader';
import { dateAsFormat } from '../../../expression/formats/date-writer';
import type { Values } from '../service';

const ORDERS: Record<string, string> = { dmy: 'DD/MM/RRRR', mdy: 'MM/DD/RRRR', ymd: 'RRRR/MM/DD' };
const LETTERS: Record<string, string> = { YYYY: 'y', RRRR: 'y', MM: 'm', DD: 'd' };
const ISO_TIME = `${ISO_FORMAT} HH24:MI:SS`;

const has = ({ parts }: DateFormat, element: RegExp): boolean => parts.some((part) => element.test(part.element ?? ''));

/** Whether two numbers without leading zeros touch, as in 2024111. */
function runsTogether({ parts }: DateFormat): boolean {
  const widths = parts.map((part) => {
    if (part.element === undefined || !/^(YYYY|RRRR|MM|DDD?|HH..|MI|SS)$/.test(part.element)) return ' ';
    return part.padded || /^(YYYY|RRRR)$/.test(part.element) ? '' : '?';
  });
  return widths.join('').includes('??');
}

/** Refuses a format whose dates could be taken for others. Names are not padded, since a date-format rule would not pass them so. */
function faithfulFormat(text: string): DateFormat {
  const format = readableFormat(text);
  const hasDay = has(format, /^DDD$/) || (has(format, /^DD$/) && has(format, /^M[MO]/));
  if (!hasDay || !has(format, /^(YYYY|RRRR)$/) || runsTogether(format) || has(format, /^HH12/) !== has(format, /^A/))
    throw new SluiceError({
      cause: `The format "${text}" would lose part of a date.`,
      remedy: 'Give it a day, a month and YYYY, as in DD/MM/YYYY, and either HH24 or HH with AM for any time.',
    });
  const parts = format.parts.map((part) =>
    /^(MONTH|DAY)$/.test(part.element ?? '') ? { ...part, padded: false } : part,
  );
  return { ...format, parts };
}

/** A value that is in the wanted format already is taken at its word, unless that would be to guess its order. */
function isTrusted({ parts }: DateFormat, order: string): boolean {
  const own = parts.map(({ element = '' }) => LETTERS[element] ?? '').join('');
  return own.length < 3 || own === 'ymd' || own === order;
}

/** A timestamp has six decimals. Any further ones are taken from the text. */
function fractionOf(date: Sql, text: Sql): Sql {
  const [micros, typed] = [sql`strftime(${date}, '%f')`, sql`regexp_extract(${text}, '[.,](\d{7,})', 1)`];
  return sql`CASE WHEN strlen(${text}) > 20 AND starts_with(${typed}, ${micros}) THEN ${typed} ELSE ${micros} END`;
}

/** The tag, a colon and the value, for a text that is the date `date`. */
function finding(date: Sql, text: Sql, format: DateFormat | undefined): Sql {
  const fraction = fractionOf(date, text);
  const decimals = sql`rtrim(rtrim('.' || ${fraction}, '0'), '.')`;
  const hasTime = sql`(${date} <> date_trunc('day', ${date}) OR ${decimals} <> '')`;
  if (!format)
    return sql`':' || CASE WHEN ${hasTime} THEN ${dateAsFormat(date, readableFormat(ISO_TIME))} || ${decimals}
      ELSE ${dateAsFormat(date, readableFormat(ISO_FORMAT))} END`;
  const tag = has(format, /^HH/) ? sql`':'` : sql`CASE WHEN ${hasTime} THEN 'TIME_DROPPED:' ELSE ':' END`;
  return sql`${tag} || ${dateAsFormat(date, format, fraction)}`;
}

/** Reads and writes by the same SQL as conditions do. */
export function dateFinder({ format: wanted, order = '' }: Values): (text: Sql) => Sql {
  const format = wanted ? faithfulFormat(wanted) : undefined;
  return (text) => {
    const loosely = (spelling: string): Sql => dateInFormat(text, readableFormat(spelling), 'column');
    const known = [
      ...(format && isTrusted(format, order) ? [dateInFormat(text, format, 'exact')] : []),
      // With the year first, 24-Mar-05 is in 2024.
      ...(order === 'ymd' ? [loosely(ORDERS.ymd!)] : []),
      ...[...PLAIN_FORMATS, 'YYYYMMDD'].map(loosely),
    ];
    const [first, second] = (order ? [order] : ['dmy', 'mdy']).map((name) => loosely(ORDERS[name]!));
    // The year could be first in 24-03-05. That only raises a doubt, since 32/01/24 is a slip and not in 2032.
    const yearFirst = sql`CASE WHEN regexp_matches(${text}, '^\D*\d\d\D+\d\d\D+\d\d(\D|$)') THEN ${loosely(ORDERS.ymd!)} END`;
    const readings = second
      ? letting(
          'k',
          sql`COALESCE(${sql.join(known)})`,
          (date) => sql`CASE WHEN ${date} IS NULL THEN [${first!}, ${second}, ${yearFirst}] ELSE [${date}] END`,
        )
      : sql`[COALESCE(${sql.join([...known, first!])})]`;
    return letting('r', readings, (dates) => {
      const date = sql`COALESCE(${dates}[1], ${dates}[2])`;
      return sql`CASE WHEN ${date} <> ${dates}[2] OR ${date} <> ${dates}[3] THEN 'AMBIGUOUS_DATE:'
        WHEN year(${date}) BETWEEN 1 AND 9999 THEN ${finding(date, text, format)} END`;
    });
  };
}
