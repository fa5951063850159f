import type { ParquetParsers, SchemaElement, SchemaTree } from 'hyparquet';
import type { TextPool } from '../text-pool';

const PER_SECOND = { MILLIS: 1000n, MICROS: 1_000_000n, NANOS: 1_000_000_000n };
type TimeUnit = keyof typeof PER_SECOND;
const DAY = 86_400;
const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));
const decoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

function dateOf(days: number): string {
  const date = new Date(days * DAY * 1000);
  const year = date.getUTCFullYear();
  // Several times as fast as the general way below.
  if (year >= 1000 && year <= 9999)
    return `${year}-${TWO_DIGITS[date.getUTCMonth() + 1]}-${TWO_DIGITS[date.getUTCDate()]}`;
  if (Number.isNaN(year)) return days < 0 ? '-infinity' : 'infinity';
  return date.toISOString().slice(0, -14);
}

/** In UTC, with as many decimals as it has. */
function timestamp(count: bigint, unit: TimeUnit): string {
  const second = PER_SECOND[unit];
  const fraction = ((count % second) + second) % second;
  const seconds = Number((count - fraction) / second);
  const days = Math.floor(seconds / DAY);
  const date = dateOf(days);
  if (date.endsWith('infinity')) return date;
  const time = seconds - days * DAY;
  const decimals =
    fraction === 0n
      ? ''
      : `.${String(second + fraction)
          .slice(1)
          .replace(/0+$/, '')}`;
  const [hour, minute] = [Math.floor(time / 3600), Math.floor(time / 60) % 60];
  return `${date} ${TWO_DIGITS[hour]}:${TWO_DIGITS[minute]}:${TWO_DIGITS[time % 60]}${decimals}`;
}

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

function decoded(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

const textOfBytes = (bytes: Uint8Array): string => decoded(bytes) ?? `0x${hex(bytes)}`;

function isAscii(bytes: Uint8Array): boolean {
  let bits = 0;
  for (let at = 0; at < bytes.length; at++) bits |= bytes[at]!;
  return bits < 0x80;
}

/** The library's own would round times to milliseconds, and the numbers in JSON to doubles. */
export const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => timestamp(count, 'MILLIS'),
  timestampFromMicroseconds: (count) => timestamp(count, 'MICROS'),
  timestampFromNanoseconds: (count) => timestamp(count, 'NANOS'),
  dateFromDays: dateOf,
  stringFromBytes: (bytes) => bytes && textOfBytes(bytes),
  jsonFromBytes: (bytes) => bytes && textOfBytes(bytes),
};

/** Whether each value of the column is one text. */
export const isText = ({ element: { type, repetition_type, converted_type, logical_type } }: SchemaTree): boolean =>
  type === 'BYTE_ARRAY' &&
  repetition_type !== 'REPEATED' &&
  converted_type === 'UTF8' &&
  (logical_type?.type ?? 'STRING') === 'STRING';

/** For columns of which `isText` holds. Their values come as cells of the pool. */
export const pooledParsers = (pool: TextPool): Partial<ParquetParsers> => ({
  stringFromBytes: (bytes) =>
    bytes?.length > 0 && (isAscii(bytes) || decoded(bytes) !== undefined)
      ? pool.add(bytes)
      : bytes && textOfBytes(bytes),
});

const isDecimal = ({ converted_type, logical_type }: SchemaElement): boolean =>
  converted_type === 'DECIMAL' || logical_type?.type === 'DECIMAL';

/** Whether each value of the column is one number, which may have decimals. */
export const hasDecimals = ({ element }: SchemaTree): boolean =>
  element.repetition_type !== 'REPEATED' &&
  (isDecimal(element) || /FLOAT|DOUBLE/.test(element.logical_type?.type ?? element.type ?? ''));

/** The element as the library must see it to hand over a decimal's or an interval's bytes, not a double or an error. */
export const unconverted = (element: SchemaElement): SchemaElement =>
  isDecimal(element) || element.converted_type === 'INTERVAL'
    ? { ...element, converted_type: undefined, logical_type: undefined }
    : element;

/** From two's complement, the highest byte first. */
function integerOf(bytes: Uint8Array): number | bigint {
  let value = (bytes[0]! << 24) >> 24;
  for (let at = 1; at < bytes.length; at++) value = value * 256 + bytes[at]!;
  return Math.abs(value) < 2 ** 52 ? value : BigInt.asIntN(bytes.length * 8, BigInt(`0x0${hex(bytes)}`));
}

function decimal(value: unknown, places: number): string {
  const units = value instanceof Uint8Array ? integerOf(value) : (value as number | bigint);
  const digits = String(units < 0 ? -units : units).padStart(places + 1, '0');
  return (units < 0 ? '-' : '') + (places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`);
}

/** The fewest digits that give the same 32-bit number: 0.1, not 0.10000000149. */
function single(value: number): string {
  const size = Math.abs(value);
  if (size < 2 ** 24 && Number.isInteger(value)) return String(value);
  // All but the tiniest hold six digits, so a shorter spelling is those without their zeros.
  for (let digits = size < 2 ** -126 ? 1 : 6; ; digits++) {
    const spelled = Number(value.toPrecision(digits));
    if (digits === 9 || Math.fround(spelled) === value) return String(spelled);
  }
}

function interval(bytes: Uint8Array): string {
  const part = (at: number): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(at * 4, true);
  return `P${part(0)}M${part(1)}DT${part(2) / 1000}S`;
}

/** What spells a value that is not nested. */
function spellerOf(element: SchemaElement): (value: unknown) => string {
  const { type, scale = 0, converted_type: converted, logical_type: logical } = element;
  if (isDecimal(element)) return (value) => decimal(value, logical?.type === 'DECIMAL' ? logical.scale : scale);
  if (type === 'FLOAT') return (value) => single(value as number);
  const timeUnit = logical?.type === 'TIME' ? logical.unit : /^TIME_(.*)/.exec(converted ?? '')?.[1];
  if (timeUnit) return (value) => timestamp(BigInt(value as bigint), timeUnit as TimeUnit).slice(11);
  const ofBytes = converted === 'INTERVAL' ? interval : textOfBytes;
  return (value) => (value instanceof Uint8Array ? ofBytes(value) : String(value));
}

const isNested = (value: unknown): value is object => typeof value === 'object' && !(value instanceof Uint8Array);
/** For a value that the schema does not describe, as within a VARIANT. */
const UNTYPED: SchemaTree = { element: { name: '' }, children: [], count: 1, path: [] };

function json(value: unknown, node: SchemaTree = UNTYPED): string {
  if (value === null || value === undefined) return 'null';
  if (value instanceof Date) return JSON.stringify(value);
  if (!isNested(value)) {
    const text = spellerOf(node.element)(value);
    const isBare = (typeof value !== 'string' || isDecimal(node.element)) && /^(-?\d[-+.e\d]*|true|false)$/.test(text);
    return isBare ? text : JSON.stringify(text);
  }
  // A list's or a map's entries lie in a repeated group below it.
  const [group] = node.children;
  const kind = node.element.converted_type ?? node.element.logical_type?.type;
  if (Array.isArray(value)) {
    const item = kind !== 'LIST' ? node : group?.children.length === 1 ? group.children[0] : group;
    return `[${value.map((member) => json(member, item)).join(',')}]`;
  }
  const nodeOf = (key: string): SchemaTree | undefined =>
    kind === 'MAP' ? group?.children[1] : node.children.find(({ element }) => element.name === key);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${json(member, nodeOf(key))}`);
  return `{${members.join(',')}}`;
}

/** What makes a cell of a value of the column `node`. What is nested becomes JSON. */
export function cellMakerOf(node: SchemaTree): (value: unknown) => string {
  const spell = spellerOf(node.element);
  return (value) => {
    if (typeof value === 'string') return value;
    if (value === null || value === undefined) return '';
    return isNested(value) ? json(value, node) : spell(value);
  };
}
