import { sql, type Sql } from '../../database/sql';
import { type DecimalMark, PLAIN_NUMBERS } from '../column';
import { plainKind } from '../emit/conditions';
import { numberFromText, numberText, rounded } from '../emit/numbers';
import { parsed, readFrom } from '../emit/terms';
import { isMissing, type Value } from '../emit/value';
import { parseDateFormat } from '../formats/date-format';
import { dateInFormat, readableFormat } from '../formats/date-reader';
import { dateAsFormat } from '../formats/date-writer';
import { isNumberMask, masked, parseNumberMask, unmasked } from '../formats/number-mask';
import { refusal } from '../tree';
import { alias, define, type Arguments, type Definition } from './define';

/** The mark that a third argument like 'NLS_NUMERIC_CHARACTERS = '',.''' sets. */
function givenMark(args: Arguments): DecimalMark | undefined {
  if (!args.has(2)) return undefined;
  const [, marks] = /^\s*NLS_NUMERIC_CHARACTERS\s*=\s*['"]?(,\.|\.,)['"]?\s*$/i.exec(args.quoted(2, 'setting')) ?? [];
  if (marks) return marks === ',.' ? ',' : '.';
  throw refusal(
    args.call.args[2],
    `${args.call.name} does not know this setting.`,
    "For a decimal comma, write 'NLS_NUMERIC_CHARACTERS = '',.'''.",
  );
}

async function toNumber(args: Arguments): Promise<Value> {
  if (!args.has(1)) return args.value(0, 'number');
  const format = args.quoted(1, 'format');
  const [mask, text] = [parseNumberMask(format, args.call.args[1]), await args.value(0, 'text')];
  const mark = mask.followsMark ? (givenMark(args) ?? (await text.origin?.numberStyle())?.mark ?? '.') : '.';
  const number = numberFromText(args.context, args.share(unmasked(text.sql, mask, mark)), PLAIN_NUMBERS);
  return readFrom(args.context, args.term(0).expr, text, number, `is not a number in the format ${format}`);
}

async function toDate(args: Arguments): Promise<Value> {
  if (!args.has(1) || (await plainKind(args.term(0))) === 'date') return args.value(0, 'date');
  const [format, text] = [args.quoted(1, 'format'), await args.value(0, 'text')];
  const { clock, now } = args.context.scope;
  const date = dateInFormat(text.sql, readableFormat(format, args.call.args[1]), 'oracle', clock ?? now);
  const value: Value = { kind: 'date', sql: args.share(date), faults: [] };
  return readFrom(args.context, args.term(0).expr, text, value, `is not a date in the format ${format}`);
}

async function toText(args: Arguments): Promise<Sql | Value> {
  if (!args.has(1)) return args.text(0);
  const [format, at] = [args.quoted(1, 'format'), args.call.args[1]];
  if (!isNumberMask(format)) {
    return { ...args.result('text', dateAsFormat(await args.date(0), parseDateFormat(format, at))), origin: undefined };
  }
  const mask = parseNumberMask(format, at);
  const number = rounded(args.context, await args.value(0, 'number'), sql`${mask.decimals?.length ?? 0}`, 'nearest');
  const mark = (mask.followsMark && givenMark(args)) || '.';
  return masked(args.share(numberText(number)), mask, mark, (part) => args.share(part));
}

const isFilled = (text: Value, value: Value): Sql =>
  sql`CASE WHEN ${text.sql} IS NOT NULL THEN NOT ${isMissing(value)} END`;

async function isDate(args: Arguments): Promise<Sql> {
  const text = await args.value(0, 'text');
  if (!args.has(1)) return isFilled(text, await parsed(args.context, text, 'date'));
  const date = dateInFormat(text.sql, readableFormat(args.quoted(1, 'format'), args.call.args[1]), 'exact');
  return isFilled(text, { kind: 'date', sql: date, faults: [] });
}

const TO_DATE = define(
  'TO_DATE(text [, format])',
  'Reads a date. Any separator fits, and leading zeros may be missing, unless the format starts with FX.',
  'date',
  toDate,
);

export const CONVERSION_FUNCTIONS: Definition[] = [
  define(
    'TO_NUMBER(text [, format, setting])',
    "Reads a number, in a format such as '9G999D99' if one is given.",
    'number',
    toNumber,
  ),
  TO_DATE,
  alias('TO_TIMESTAMP', TO_DATE),
  define(
    'TO_CHAR(value [, format, setting])',
    "Writes a date or a number in a format such as 'DD-Mon-YYYY' or 'FM990.00'.",
    'text',
    toText,
  ),
  define('IS_NUMBER(text)', 'Whether the text is a number.', 'boolean', async (args) => {
    const text = await args.value(0, 'text');
    return isFilled(text, await parsed(args.context, text, 'number'));
  }),
  define(
    'IS_DATE(text [, format])',
    'Whether the text is a day of the calendar, and exactly in the format if one is given.',
    'boolean',
    isDate,
  ),
];
