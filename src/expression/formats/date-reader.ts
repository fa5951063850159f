import { sql, type Sql } from '../../database/sql';
import type { DateReading } from '../column';
import { letting } from '../emit/bindings';
import type { Span } from '../tree';
import { MONTHS, parseDateFormat, type DateFormat } from './date-format';
import { checkReadable, datePatterns, type DatePattern, type DateField, type Strictness } from './date-pattern';

export const ISO_FORMAT = 'YYYY-MM-DD';
/** Spellings that can mean only one day. */
export const PLAIN_FORMATS = [ISO_FORMAT, 'DD-MON-RRRR', 'MON DD, YYYY'];

const MONTH_NUMBERS = MONTHS.map((name) => name.slice(0, 3).toLowerCase()).join(' ');
const STRPTIME: Record<string, string> = { YYYY: '%Y', MM: '%m', DD: '%d', HH24: '%H', MI: '%M', SS: '%S' };

const isRealYear = (date: Sql): Sql => sql`${date} >= TIMESTAMP '0001-01-01'`;

/** DuckDB's own reader, which is much quicker, for values that follow a plain format to the letter. */
function quickly(cell: Sql, format: DateFormat): Sql | undefined {
  const codes = format.parts.map((part) =>
    part.element === undefined ? part.text.replaceAll('%', '%%') : STRPTIME[part.element],
  );
  if (codes.includes(undefined) || !['%Y', '%m', '%d'].every((code) => codes.includes(code))) return undefined;
  const [{ pattern } = { pattern: '' }] = datePatterns(format, 'exact');
  return sql`CASE WHEN regexp_full_match(${cell}, ${pattern}) AND NOT contains(${cell}, '0000')
    THEN try_strptime(${cell}, ${codes.join('')}) END`;
}

/** The moment that a pattern's groups spell, or NULL where the calendar has none. */
function assembled(groups: Sql, fields: DateField[], { parts }: DateFormat, today: Sql | string): Sql {
  const text = (field: DateField): Sql => sql`${groups}.${sql.id(field)}`;
  const number = (field: DateField, missing: Sql | number): Sql =>
    fields.includes(field)
      ? sql`COALESCE(TRY_CAST(nullif(${text(field)}, '') AS INTEGER), ${missing})`
      : sql`${missing}`;
  const given = (field: DateField, value: () => Sql, otherwise: Sql): Sql =>
    fields.includes(field) ? sql`CASE WHEN ${text(field)} = '' THEN ${otherwise} ELSE ${value()} END` : otherwise;

  const [thisYear, thisMonth] =
    typeof today === 'string'
      ? [Number(today.slice(0, 4)), Number(today.slice(5, 7))]
      : [sql`CAST(year(${today}) AS INTEGER)`, sql`month(${today})`];
  const typedYear = number('year', thisYear);
  const pivot = parts.some((part) => part.element === 'YY') ? 100 : 50;
  const century = sql`CASE WHEN length(${text('year')}) > 2 THEN 0 WHEN ${typedYear} < ${pivot} THEN 2000 ELSE 1900 END`;
  const year = given('year', () => sql`${typedYear} + ${century}`, typedYear);
  const namedMonth = sql`(strpos(${MONTH_NUMBERS}, lower(left(${text('month')}, 3))) + 3) // 4`;
  const month = given(
    'month',
    () => sql`CASE WHEN ${text('month')} < 'A' THEN ${number('month', 1)} ELSE ${namedMonth} END`,
    sql`${thisMonth}`,
  );
  const typedHour = number('hour', 0);
  const isAfternoon = sql`upper(left(${text('half')}, 1)) = 'P'`;
  const hourOfHalf = sql`CASE WHEN ${typedHour} <= 12 THEN ${typedHour} % 12 + CASE WHEN ${isAfternoon} THEN 12 ELSE 0 END END`;
  // Without AM or PM, Oracle takes a twelve-hour time for the morning, and 12 for noon.
  const hour = given('half', () => hourOfHalf, typedHour);
  const zone = sql`COALESCE(TRY_CAST(rpad(replace(${text('zone')}, ':', ''), 5, '0') AS INTEGER), 0)`;
  const minutes = sql`${number('minute', 0)} - ${given('zone', () => sql`(${zone} // 100 * 60 + ${zone} % 100)`, sql`0`)}`;
  const micros = given('fraction', () => sql`TRY_CAST(rpad(${text('fraction')}, 6, '0') AS INTEGER)`, sql`0`);
  const time = sql`to_microseconds(((CAST(${hour} AS BIGINT) * 60 + ${minutes}) * 60 + ${number('second', 0)}) * 1000000 + ${micros})`;

  const byMonth = sql`TRY_CAST(lpad(CAST(${year} AS VARCHAR), 4, '0') || '-' || ${month} || '-' || ${number('day', 1)} AS DATE)`;
  const byYear = sql`make_date(${year}, 1, 1) + (${number('dayOfYear', 1)} - 1)`;
  const checks = [isRealYear(sql`_d`)];
  if (fields.includes('dayOfYear')) checks.push(sql`year(_d) = ${year}`);
  if (fields.includes('weekday')) checks.push(sql`lower(strftime(_d, '%a')) = lower(left(${text('weekday')}, 3))`);
  const day = fields.includes('dayOfYear') ? byYear : byMonth;
  return letting('d', day, (date) => sql`CASE WHEN ${sql.join(checks, ' AND ')} THEN ${date} + ${time} END`);
}

function attempts(cell: Sql, format: DateFormat, strictness: Strictness, today: Sql | string): Sql[] {
  return datePatterns(format, strictness).map(({ pattern, fields }: DatePattern) => {
    const groups = sql`regexp_extract(${cell}, ${pattern}, [${sql.join(fields)}])`;
    const date = letting('g', groups, (found) => assembled(found, fields, format, today));
    return sql`CASE WHEN regexp_full_match(${cell}, ${pattern}) THEN ${date} END`;
  });
}

function firstOf(cell: Sql, format: DateFormat, others: Sql[]): Sql {
  const quick = quickly(cell, format);
  return sql`COALESCE(${sql.join(quick ? [quick, ...others] : others)})`;
}

/** Refuses a format that is misspelt, or that dates cannot be read from. */
export function readableFormat(format: string, at?: { span?: Span }): DateFormat {
  const parsed = parseDateFormat(format, at);
  checkReadable(parsed, at);
  return parsed;
}

// A leap year and a long month, so that no day is refused for the sake of a part that the format leaves out.
const ANY_DAY = '2000-01';

/** A TIMESTAMP, or NULL. `today` supplies the year and month where the format has none. */
export function dateInFormat(
  cell: Sql,
  format: DateFormat,
  strictness: Strictness,
  today: Sql | string = ANY_DAY,
): Sql {
  return firstOf(cell, format, attempts(cell, format, strictness, today));
}

/** A cell of a column whose dates are spelled like `format`, as a TIMESTAMP, or NULL. */
export function dateOfColumn(cell: Sql, { format, declared }: DateReading): Sql {
  const parsed = readableFormat(format);
  if (declared) return dateInFormat(cell, parsed, 'column');
  const day = format.replace(/(?: |"T")HH24.*/, '');
  // The separator and the year's width may change from row to row.
  const family = /^(DD\W+MM|MM\W+DD)\W/.test(day) ? [`${day.slice(0, 6)}RRRR`] : [];
  const spellings = [...family, ...PLAIN_FORMATS, 'YYYYMMDD'];
  const loosely = spellings.flatMap((spelling) => attempts(cell, readableFormat(spelling), 'column', ANY_DAY));
  return firstOf(cell, parsed, loosely);
}

/** Both readings of a format whose day and month could be either way round. */
export function dayAndMonthOrders(format: string): { dayFirst: string; monthFirst: string } {
  const ordered = (first: string, second: string): string =>
    format.replace(/(?:DD|MM)(.*?)(?:DD|MM)/, `${first}$1${second}`);
  return { dayFirst: ordered('DD', 'MM'), monthFirst: ordered('MM', 'DD') };
}
