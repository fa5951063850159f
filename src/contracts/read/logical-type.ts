import { unfit } from '../../errors/omission';
import { ISO_FORMAT } from '../../expression/formats/date-reader';
import { isoDate } from '../../expression/literals';
import { quoteColumn } from '../../expression/print';
import { type Expr, isDateIn, matchesPattern } from '../../expression/tree';
import { nameFor } from '../../flow/naming';
import { sluicePattern } from '../../patterns/ecmascript';
import { headerOf, type Property } from '../contract';
import { hasOffset, sluiceFormats } from '../date-letters';
import { ISO_TIME, isIso, type IsoType } from '../iso-dates';
import { attempt, condition, type ContractFinding, type UnwiredRule } from './finding';
import { numberOf } from './threshold';

type Options = Record<string, unknown>;
/** Readers by the label of what they read. Those that are false have nothing to read. */
type Readers = Record<string, false | (() => UnwiredRule)>;

const BOUNDS = { minimum: '>=', maximum: '<=', exclusiveMinimum: '>', exclusiveMaximum: '<' };
const OF_NUMBERS = [...Object.keys(BOUNDS), 'multipleOf', 'format'];
const OF_DATES = [...Object.keys(BOUNDS), 'format', 'defaultTimezone'];
const TRUTHS = ['true', 'false', 't', 'f', 'yes', 'no', 'y', 'n', '1', '0'];

const where = (text: string): UnwiredRule => ({ kind: 'condition', where: text });
const textOf = (value: unknown, key: string): string =>
  typeof value === 'string' ? value : unfit(`Its ${key} is no text.`);
const hasBounds = (options: Options): boolean => Object.keys(BOUNDS).some((key) => key in options);

/** Version 3.0 says `exclusiveMinimum: true` of the minimum. */
function withExclusiveBounds(options: Options): Options {
  const read = { ...options };
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (options[flag] === true && bound in options) [read[flag], read[bound]] = [options[bound], undefined];
    if (options[flag] === false) read[flag] = undefined;
  }
  return Object.fromEntries(Object.entries(read).filter(([, value]) => value !== undefined && value !== null));
}

function boundsRule(column: string, options: Options, read: (value: unknown, key: string) => string): UnwiredRule {
  const given = Object.entries(BOUNDS).flatMap(([key, op]) =>
    key in options ? { op, value: read(options[key], key) } : [],
  );
  const literal = (value: string): string =>
    /\d-/.test(value) ? `${value.includes(' ') ? 'TIMESTAMP' : 'DATE'} '${value}'` : value;
  if (given.some(({ op }) => !op.endsWith('=')))
    return where(given.map(({ op, value }) => `${quoteColumn(column)} ${op} ${literal(value)}`).join(' AND '));
  const [min, max] = ['>=', '<='].map((sign) => {
    const value = given.find(({ op }) => op === sign)?.value;
    return String(Number(value)) === value ? Number(value) : value;
  });
  return { kind: 'range', column, min, max };
}

function widthRule(column: string, format: unknown): UnwiredRule {
  const [, sign, bits] = /^([iu])(8|16|32|64|128)$/.exec(textOf(format, 'format')) ?? [];
  if (!bits) return unfit('Sluice does not check how a number is stored.');
  const count = 2n ** BigInt(bits);
  const least = sign === 'i' ? -count / 2n : 0n;
  return boundsRule(column, { minimum: String(least), maximum: String(least + count - 1n) }, numberOf);
}

function numberReaders(column: string, options: Options, isWhole: boolean): Readers {
  const multiple = (of: string): UnwiredRule => where(`MOD(${quoteColumn(column)}, ${of}) = 0`);
  return {
    logicalType: () => (isWhole ? multiple('1') : where(`IS_NUMBER(${quoteColumn(column)})`)),
    bounds: hasBounds(options) && (() => boundsRule(column, options, numberOf)),
    multipleOf: 'multipleOf' in options && (() => multiple(numberOf(options.multipleOf, 'multipleOf'))),
    format: 'format' in options && (() => widthRule(column, options.format)),
  };
}

/** A message cannot show the value of a column whose name has a brace. */
const messageFor = (column: string, fault: string): string =>
  `${/[{}]/.test(column) ? 'The value' : `${column} "\${${column}}"`} ${fault.replaceAll('${', '$ {')}`;

function formatRule(column: string, format: unknown): UnwiredRule {
  const { formats, shape } = sluiceFormats(textOf(format, 'format'));
  if (formats.length === 1 && !shape) return { kind: 'date-format', column, format: formats[0] };
  const all = (op: 'AND' | 'OR', args: Expr[]): Expr => (args.length === 1 && args[0]) || { kind: 'logic', op, args };
  const isDate = all(
    'OR',
    formats.map((one) => isDateIn(column, one)),
  );
  const rule = condition(all('AND', [isDate, ...(shape ? [matchesPattern(column, shape)] : [])]));
  return { ...rule, message: messageFor(column, `is not a real ${textOf(format, 'format')} date`) };
}

const ISO_EXAMPLES: Record<string, string> = {
  date: '2024-12-31',
  timestamp: '2024-12-31T08:30:00Z',
  time: '08:30:00',
};

function isoRule(column: string, type: string): UnwiredRule {
  const rule =
    type === 'time' ? { kind: 'pattern', column, pattern: ISO_TIME } : condition(isIso(column, type as IsoType));
  return { ...rule, message: messageFor(column, `is not a real ${type} in ISO 8601, such as ${ISO_EXAMPLES[type]}`) };
}

function dateReaders(column: string, options: Options, type: string): Readers {
  const { format, defaultTimezone = 'UTC' } = options;
  const dateOf = (value: unknown, key: string): string => {
    if (format !== undefined) formatRule(column, format);
    if (!/^(Etc\/)?UTC$/.test(textOf(defaultTimezone, 'defaultTimezone'))) unfit('Sluice compares times in UTC only.');
    const date = (typeof value === 'string' ? isoDate(value) : undefined) ?? unfit(`Its ${key} is no ISO date.`);
    // A range would take a bare day to its end.
    return key === 'maximum' && String(value).includes(':') && !date.includes(':') ? `${date} 00:00:00` : date;
  };
  return {
    logicalType: format === undefined && (() => isoRule(column, type)),
    format: format !== undefined && (() => formatRule(column, format)),
    bounds: hasBounds(options) && (() => boundsRule(column, options, dateOf)),
  };
}

function textReaders(column: string, options: Options): Readers {
  const length = (key: string, op: string): Readers[string] =>
    key in options && (() => where(`LENGTH(${quoteColumn(column)}) ${op} ${numberOf(options[key], key)}`));
  const pattern = (): UnwiredRule => ({
    kind: 'pattern',
    column,
    pattern: sluicePattern(textOf(options.pattern, 'pattern')),
  });
  return {
    minLength: length('minLength', '>='),
    maxLength: length('maxLength', '<='),
    pattern: 'pattern' in options && pattern,
  };
}

function readersOf(type: string, column: string, options: Options): [readers: Readers, keys: string[]] {
  if (type === 'string') return [textReaders(column, options), ['minLength', 'maxLength', 'pattern']];
  if (type === 'number' || type === 'integer') return [numberReaders(column, options, type === 'integer'), OF_NUMBERS];
  if (['date', 'timestamp', 'time'].includes(type)) {
    const settlesZone = typeof options.format === 'string' && hasOffset(options.format) === options.timezone;
    return [dateReaders(column, options, type), settlesZone ? [...OF_DATES, 'timezone'] : OF_DATES];
  }
  const truth = (): UnwiredRule => ({ kind: 'one-of', column, values: TRUTHS, ignoreCase: true });
  if (type === 'boolean') return [{ logicalType: truth }, []];
  const reason = /^(object|array)$/.test(type)
    ? `Sluice checks cells, and has no type ${type}.`
    : `The standard has no type ${type}. For a cell it has string, number, integer, boolean, date, timestamp and time.`;
  return [{ logicalType: () => unfit(reason) }, []];
}

/** The rules in a property's logical type and its options. */
export async function typeFindings(property: Property, place: string): Promise<ContractFinding[]> {
  const { logicalType: type = 'string', logicalTypeOptions = {} } = property;
  const options = withExclusiveBounds(logicalTypeOptions);
  const [readers, keys] = readersOf(type, headerOf(property), options);
  const prefixes: Record<string, string> = {
    logicalType: 'TYPE',
    bounds: 'RANGE',
    minLength: 'LENGTH',
    maxLength: 'LENGTH',
  };
  const found = new Map<string, ContractFinding>();
  for (const [key, read] of Object.entries(readers)) {
    const name = nameFor(prefixes[key] ?? key, headerOf(property));
    if (read) found.set(key, await attempt(`${place} ${key}`, () => ({ name, ...read() })));
  }
  // Bounds fail a value that is no number already.
  if (found.get('bounds')?.rule && type === 'number') found.delete('logicalType');
  const findings = [...found.values()];
  for (const key of Object.keys(options).filter((one) => !keys.includes(one)))
    findings.push({ label: `${place} ${key}`, reason: `Sluice has no rule for this option of the type ${type}.` });
  return findings;
}

/** How the source is to read the column, where the contract settles that. */
export function columnType({ logicalType = '', logicalTypeOptions }: Property): string | undefined {
  if (logicalType === 'string') return 'text';
  if (logicalType === 'number' || logicalType === 'integer') return 'number';
  if (!/^(date|timestamp)$/.test(logicalType)) return undefined;
  if (typeof logicalTypeOptions?.format !== 'string') return `date:${ISO_FORMAT}`;
  try {
    return `date:${sluiceFormats(logicalTypeOptions.format).formats[0]}`;
  } catch {
    // The format's own finding says why.
    return undefined;
  }
}
