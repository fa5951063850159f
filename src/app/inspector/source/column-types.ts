import { sameName } from '../../../expression/column';
import { withEntry } from '../with-entry';

export type Types = Record<string, string>;

const keyOf = (types: Types | undefined, column: string): string | undefined =>
  Object.keys(types ?? {}).find((key) => sameName(key, column));

/** The type that a source sets for a column, split at its first colon: `date:DD/MM/YYYY`. */
export function typeSetFor(types: Types | undefined, column: string): { kind: string; format: string } | undefined {
  const key = keyOf(types, column);
  if (key === undefined) return undefined;
  const [kind = '', ...format] = (types?.[key] ?? '').split(':');
  return { kind, format: format.join(':') };
}

export const withType = (types: Types | undefined, column: string, type: string | undefined): Types | undefined =>
  withEntry(types, keyOf(types, column) ?? column, type);
