import type { ParquetParsers, SchemaElement, SchemaTree } from 'hyparquet';

const NANOS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const SECOND = 1_000_000_000n;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

/** In UTC, with as many decimals as it has. */
function timestamp(nanos: bigint): string {
  const fraction = ((nanos % SECOND) + SECOND) % SECOND;
  const date = new Date(Number((nanos - fraction) / NANOS.MILLIS));
  if (Number.isNaN(date.getTime())) return nanos < 0 ? '-infinity' : 'infinity';
  const decimals = `.${String(fraction).padStart(9, '0')}`.replace(/\.?0*$/, '');
  return date.toISOString().slice(0, -5).replace('T', ' ') + decimals;
}

const hex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

function textOfBytes(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    return `0x${hex(bytes)}`;
  }
}

/** The library's own would round times to milliseconds, and the numbers in JSON to doubles. */
export const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (count) => timestamp(count * NANOS.MILLIS),
  timestampFromMicroseconds: (count) => timestamp(count * NANOS.MICROS),
  timestampFromNanoseconds: timestamp,
  dateFromDays: (days) => timestamp(BigInt(days) * 86_400n * SECOND).replace(' 00:00:00', ''),
  stringFromBytes: (bytes) => bytes && textOfBytes(bytes),
  jsonFromBytes: (bytes) => bytes && textOfBytes(bytes),
};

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

function decimal(value: unknown, { scale = 0, logical_type }: SchemaElement): string {
  const places = logical_type?.type === 'DECIMAL' ? logical_type.scale : scale;
  const units =
    value instanceof Uint8Array ? BigInt.asIntN(value.length * 8, BigInt(`0x0${hex(value)}`)) : (value as bigint);
  const digits = String(units)
    .replace('-', '')
    .padStart(places + 1, '0');
  return (units < 0 ? '-' : '') + (places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`);
}

/** The fewest digits that give the same 32-bit number: 0.1, not 0.10000000149. */
function single(value: number): string {
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return String(Number(value.toPrecision(digits)));
}

function plainText(value: unknown, element: SchemaElement): string {
  const { type, converted_type: converted, logical_type: logical } = element;
  if (isDecimal(element)) return decimal(value, element);
  if (type === 'FLOAT') return single(value as number);
  const timeUnit = logical?.type === 'TIME' ? logical.unit : /^TIME_(.*)/.exec(converted ?? '')?.[1];
  if (timeUnit) return timestamp(BigInt(value as bigint) * NANOS[timeUnit as keyof typeof NANOS]).slice(11);
  if (!(value instanceof Uint8Array)) return String(value);
  if (converted !== 'INTERVAL') return textOfBytes(value);
  const part = (at: number): number => new DataView(value.buffer, value.byteOffset).getUint32(at * 4, true);
  return `P${part(0)}M${part(1)}DT${part(2) / 1000}S`;
}

const isNested = (value: unknown): value is object => typeof value === 'object' && !(value instanceof Uint8Array);
/** For a value that the schema does not describe, as within a VARIANT. */
const UNTYPED: SchemaTree = { element: { name: '' }, children: [], count: 1, path: [] };

function json(value: unknown, node: SchemaTree = UNTYPED): string {
  if (value === null || value === undefined) return 'null';
  if (value instanceof Date) return JSON.stringify(value);
  if (!isNested(value)) {
    const text = plainText(value, node.element);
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

/** A value of the column `node` as a cell. What is nested becomes JSON. */
export function cellOf(value: unknown, node: SchemaTree): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'string') return value;
  return isNested(value) ? json(value, node) : plainText(value, node.element);
}
