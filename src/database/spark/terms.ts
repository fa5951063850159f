import { SluiceError } from '../../errors/sluice-error';

/** The types that Spark needs other SQL for, and structs that may hold them. */
type Type = 'DECIMAL' | 'BIGNUM' | { [field: string]: Type | undefined };

/** A part of a statement, in Spark's SQL. */
export interface SparkTerm {
  sql: string;
  type?: Type;
  /** For a quoted value: its text. */
  text?: string;
  /** For a list: its items. */
  items?: SparkTerm[];
}

export const unsupported = (what: string): SluiceError =>
  new SluiceError({
    cause: `Spark has nothing that means the same as ${what}.`,
    remedy: 'Write the rule in another way, or run this flow without Spark.',
  });

/** Spark reads backslashes in a quoted value, and would put a setting or a variable of the cluster in place of `${name}`. */
export function quoted(text: string): string {
  const unsafe = /[\\'\p{Cc}]|\$(?=\{)/gu;
  if (text.includes('\\') && !/['\p{Cc}]|\$\{|\\$/u.test(text)) return `r'${text}'`;
  const escape = (sign: string): string =>
    /[\\']/.test(sign) ? `\\${sign}` : `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `'${text.replaceAll(unsafe, escape)}'`;
}

export const quotedName = (name: string): string => `\`${name.replaceAll('`', '``')}\``;

export function constant(term: SparkTerm | undefined): string {
  if (term?.text === undefined) throw unsupported('a pattern or a format with a NUL character');
  return term.text;
}

/** Evaluates `value` once, however often `body` uses it. */
export function once(value: string, body: (value: string) => string, name = '_v'): string {
  if (/^([\w.]+|\(-\d+\)|'[^'\\]{0,40}')$/.test(value)) return `(${body(value)})`;
  return `transform(array(${value}), ${name} -> ${body(name)})[0]`;
}
