import { isLosslessNumber, isSafeNumber, LosslessNumber, parse, stringify } from 'lossless-json';

/** A reply's JSON, or undefined. A number that JavaScript would round, such as a long id, keeps its digits. */
export function jsonIn(text: string, isExact: (digits: string) => boolean = isSafeNumber): unknown {
  try {
    return parse(text, null, {
      parseNumber: (digits) => (isExact(digits) ? Number(digits) : new LosslessNumber(digits)),
      onDuplicateKey: ({ newValue }) => newValue,
    });
  } catch {
    return undefined;
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isLosslessNumber(value);

/** A JSON value as a cell's text. */
export const cellOf = (value: unknown): string =>
  typeof value === 'string' ? value : value === null ? '' : (stringify(value) ?? '');
