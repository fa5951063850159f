import { sql, type Sql } from '../../database/sql';
import { listed } from '../../errors/wording';
import { orNoAnswer, plusMonths, withinCalendar } from '../emit/arithmetic';
import { dateLiteral } from '../emit/leaves';
import { asDouble, numberFromDouble, rounded, type Rounding } from '../emit/numbers';
import { ownKind, termOf } from '../emit/terms';
import type { Kind, Value } from '../emit/value';
import { refusal } from '../tree';
import { alias, Arguments, define, type Definition } from './define';

const lastDay = (date: Sql): Sql => sql`(last_day(${date}) + CAST(${date} AS TIME))`;
const endsMonth = (date: Sql): Sql => sql`day(${date}) = day(last_day(${date}))`;

function choose<T>(args: Arguments, index: number, options: Record<string, T>): T {
  const unit = args.quoted(index, 'unit').toUpperCase();
  if (Object.hasOwn(options, unit)) return options[unit] as T;
  throw refusal(
    args.call.args[index],
    `${args.call.name} does not know the unit "${unit}".`,
    `Use ${listed(Object.keys(options), 'or', 30)}.`,
  );
}

/** Each unit's start, and how far into it rounding goes up. Oracle's DAY is the week, which starts on Sunday. */
const UNITS: Record<string, (date: Sql) => [start: Sql, half: string, whole: string]> = {};
const calendarUnits = [
  ['YYYY YEAR YY Y', 'year', '6 months'],
  ['Q', 'quarter', '1 month 15 days'],
  ['MM MON MONTH', 'month', '15 days'],
  ['IW', 'week', '84 hours'],
  ['DD DDD J', 'day', '12 hours'],
  ['HH HH12 HH24', 'hour', '30 minutes'],
  ['MI', 'minute', '30 seconds'],
] as const;
for (const [names, unit, half] of calendarUnits) {
  for (const name of names.split(' ')) UNITS[name] = (date) => [sql`date_trunc(${unit}, ${date})`, half, `1 ${unit}`];
}
for (const name of ['DAY', 'DY', 'D']) {
  UNITS[name] = (date) => [
    sql`date_trunc('day', ${date}) - to_days(CAST(dayofweek(${date}) AS INTEGER))`,
    '84 hours',
    '1 week',
  ];
}

async function roundedDate(args: Arguments, rounding: Rounding): Promise<Value> {
  const date = await args.value(0, 'date');
  const unit = args.has(1) ? choose(args, 1, UNITS) : UNITS.DD;
  const [first, half, whole] = unit?.(date.sql) ?? [date.sql, '', ''];
  const start = args.share(sql`CAST(${first} AS TIMESTAMP)`);
  const nearest = sql`CASE WHEN ${date.sql} >= ${start} + INTERVAL ${half} THEN ${start} + INTERVAL ${whole} ELSE ${start} END`;
  return orNoAnswer(args.context, args.call, withinCalendar(args.context, rounding === 'nearest' ? nearest : start), [
    date,
  ]);
}

/** For a number or a date: the second argument says which, and else the first. */
function rounder(name: string, help: string, rounding: Rounding): Definition {
  const term: Definition['term'] = (context, call) => {
    const { terms } = new Arguments(context, call);
    const [subject, unit] = terms;
    const kind = async (): Promise<Kind> => {
      if (unit) return unit.expr.kind === 'text' && /^[a-z]/i.test(unit.expr.value) ? 'date' : 'number';
      return subject ? ownKind(subject) : 'number';
    };
    return termOf(context, call, [{ is: 'computed', kind }], async (wanted) => {
      const args = new Arguments(context, call, terms);
      const followsUse = !unit && subject?.expr.kind === 'column' && wanted !== 'text';
      const own = followsUse ? wanted : await kind();
      if (own === 'date' || (own === 'text' && wanted === 'date'))
        return args.result('date', await roundedDate(args, rounding));
      return args.result('number', rounded(context, await args.value(0, 'number'), await args.whole(1, 0), rounding));
    });
  };
  return { signature: `${name}(value [, decimals or unit])`, help, term };
}

async function addMonths(args: Arguments): Promise<Value> {
  const [date, months] = [await args.date(0), await args.value(1, 'number')];
  const moved = args.share(plusMonths(date, args.share(asDouble(months))));
  const result = withinCalendar(
    args.context,
    sql`CASE WHEN ${endsMonth(date)} THEN ${lastDay(moved)} ELSE ${moved} END`,
  );
  return orNoAnswer(args.context, args.call, result, args.values);
}

async function monthsBetween(args: Arguments): Promise<Value> {
  const [later, earlier] = [await args.date(0), await args.date(1)];
  const intoMonth = (date: Sql): Sql => sql`(epoch(${date}) - epoch(date_trunc('month', ${date})))`;
  const isWhole = sql`day(${later}) = day(${earlier}) OR (${endsMonth(later)} AND ${endsMonth(earlier)})`;
  const fraction = sql`CASE WHEN ${isWhole} THEN 0 ELSE (${intoMonth(later)} - ${intoMonth(earlier)}) / (31 * 86400) END`;
  const months = sql`(year(${later}) - year(${earlier})) * 12 + month(${later}) - month(${earlier})`;
  return numberFromDouble(args.context, sql`CAST(${months} + ${fraction} AS DOUBLE)`);
}

const FIELDS = {
  YEAR: 'year',
  QUARTER: 'quarter',
  MONTH: 'month',
  WEEK: 'week',
  DAY: 'day',
  DOY: 'dayofyear',
  DOW: 'dayofweek',
  ISODOW: 'isodow',
  HOUR: 'hour',
  MINUTE: 'minute',
  SECOND: 'second',
};

const field = (name: keyof typeof FIELDS, help: string): Definition =>
  define(`${name}(date)`, help, 'number', async (args) => sql`${sql.raw(FIELDS[name])}(${await args.date(0)})`);

const moment = (signature: string, help: string, unit: 'second' | 'day'): Definition =>
  define(signature, help, 'date', async ({ context: { scope } }) =>
    scope.clock ? sql`date_trunc(${unit}, ${scope.clock})` : dateLiteral(scope.now.slice(0, unit === 'day' ? 10 : 19)),
  );

const SYSDATE = moment('SYSDATE', 'The date and time at which the run began.', 'second');

export const DATE_FUNCTIONS: Definition[] = [
  SYSDATE,
  alias('SYSTIMESTAMP', SYSDATE),
  alias('CURRENT_TIMESTAMP', SYSDATE),
  alias('LOCALTIMESTAMP', SYSDATE),
  { ...alias('NOW', SYSDATE), signature: 'NOW()' },
  moment('CURRENT_DATE', 'Today, at midnight.', 'day'),
  rounder(
    'TRUNC',
    "Cuts a number to its decimals, or a date to midnight or to the start of a unit such as 'MM'.",
    'toward zero',
  ),
  rounder('ROUND', 'Rounds a number or a date. A half goes away from zero.', 'nearest'),
  define('ADD_MONTHS(date, months)', "Moves a date by months. A month's last day stays the last.", 'date', addMonths),
  define(
    'MONTHS_BETWEEN(later, earlier)',
    'The months between two dates, with a day as 1/31.',
    'number',
    monthsBetween,
  ),
  define('LAST_DAY(date)', "The last day of the date's month.", 'date', async (args) => lastDay(await args.date(0))),
  define(
    'EXTRACT(unit FROM date)',
    'A part of a date, such as YEAR, QUARTER, MONTH, WEEK, DAY, DOW or HOUR.',
    'number',
    async (args) => {
      const [unit, date] = [choose(args, 0, FIELDS), await args.date(1)];
      return unit === 'second' ? sql`microsecond(${date}) * 0.000001` : sql`${sql.raw(unit)}(${date})`;
    },
  ),
  field('YEAR', "The date's year."),
  field('MONTH', "The date's month, from 1 to 12."),
  field('DAY', 'The day of the month.'),
];
