import { SluiceError } from '../errors/sluice-error';
import { sameName } from './column';
import { asPercentage, isoDate, percentage, plainNumber } from './literals';

/** Offsets into the text that was parsed; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export type ComparisonOperator = '=' | '<>' | '<' | '<=' | '>' | '>=';
export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '||';
export type IntervalUnit = 'YEAR' | 'MONTH' | 'WEEK' | 'DAY' | 'HOUR' | 'MINUTE' | 'SECOND';
export type CastType = 'VARCHAR' | 'NUMERIC' | 'INTEGER' | 'DATE' | 'TIMESTAMP' | 'BOOLEAN';

/** `NOT IN`, `IS NOT NULL` and their like are a `not` around the plain form. */
export type Expr = Readonly<
  { span?: Span } & (
    | { kind: 'column'; name: string; table?: string }
    // Digits with an optional sign and point, and no exponent.
    | { kind: 'number'; value: string }
    | { kind: 'text'; value: string }
    // YYYY-MM-DD, with HH:MM:SS unless it is midnight.
    | { kind: 'date'; value: string }
    | { kind: 'boolean'; value: boolean }
    | { kind: 'null' }
    | { kind: 'interval'; amount: string; unit: IntervalUnit }
    | { kind: 'negate'; arg: Expr }
    | { kind: 'operation'; op: ArithmeticOperator; left: Expr; right: Expr }
    | { kind: 'compare'; op: ComparisonOperator; left: Expr; right: Expr }
    | { kind: 'distinct'; left: Expr; right: Expr }
    | { kind: 'between'; arg: Expr; low: Expr; high: Expr }
    | { kind: 'in'; arg: Expr; list: readonly Expr[] }
    | { kind: 'like'; op: 'LIKE' | 'ILIKE'; arg: Expr; pattern: Expr; escape?: Expr }
    | { kind: 'is'; arg: Expr; test: 'NULL' | 'TRUE' | 'FALSE' }
    | { kind: 'not'; arg: Expr }
    | { kind: 'logic'; op: 'AND' | 'OR'; args: readonly Expr[] }
    | { kind: 'case'; subject?: Expr; whens: readonly { when: Expr; result: Expr }[]; otherwise?: Expr }
    // `size` is what stands in brackets after the type.
    | { kind: 'cast'; arg: Expr; type: CastType; size?: readonly number[] }
    // The name is in capitals. COUNT(*) has no arguments.
    | { kind: 'call'; name: string; args: readonly Expr[]; distinct?: boolean }
  )
>;

export type ExprOf<K extends Expr['kind']> = Extract<Expr, { kind: K }>;

export function refusal(at: { span?: Span } | undefined, cause: string, remedy: string): SluiceError {
  return new SluiceError({ cause, remedy, ...(at?.span && { span: at.span }) });
}

export function childrenOf(expr: Expr): readonly Expr[] {
  if ('args' in expr) return expr.args;
  if ('left' in expr) return [expr.left, expr.right];
  if (expr.kind === 'between') return [expr.arg, expr.low, expr.high];
  if (expr.kind === 'in') return [expr.arg, ...expr.list];
  if (expr.kind === 'like') return [expr.arg, expr.pattern, ...(expr.escape ? [expr.escape] : [])];
  if (expr.kind !== 'case') return 'arg' in expr ? [expr.arg] : [];
  const parts = [expr.subject, ...expr.whens.flatMap(({ when, result }) => [when, result]), expr.otherwise];
  return parts.filter((part) => part !== undefined);
}

export const columnUses = (expr: Expr): ExprOf<'column'>[] =>
  expr.kind === 'column' ? [expr] : childrenOf(expr).flatMap(columnUses);

/** The names of the columns that `expr` uses, once each, in the order of their first use. */
export function columnsIn(expr: Expr): string[] {
  const names = expr.kind === 'column' ? [expr.name] : childrenOf(expr).flatMap(columnsIn);
  return names.filter((name, index) => names.findIndex((other) => sameName(name, other)) === index);
}

export const columnOf = (name: string): Expr => ({ kind: 'column', name });
export const textOf = (value: string): Expr => ({ kind: 'text', value });
export const callOf = (name: string, ...args: Expr[]): Expr => ({ kind: 'call', name, args });

/** A number as it was typed. A percentage stays in quotes, so that it reads back as one. */
export function amountOf(typed: string): Expr | undefined {
  const [number, share] = [plainNumber(typed), percentage(typed)];
  if (number !== undefined) return { kind: 'number', value: number };
  return share === undefined ? undefined : textOf(asPercentage(share));
}

/** A column's dates without their time, so that a day that they are compared with is the whole of that day. */
export const dayOf = (column: string): Expr => ({ kind: 'cast', arg: columnOf(column), type: 'DATE' });

/** The column that `dayOf` was given. */
export const columnOfDay = (expr: Expr): Expr | undefined =>
  expr.kind === 'cast' && expr.type === 'DATE' && expr.arg.kind === 'column' ? expr.arg : undefined;

export const isDay = (expr: Expr): expr is ExprOf<'date'> => expr.kind === 'date' && !expr.value.includes(' ');

function bound(value: number | string | undefined): Expr | undefined {
  if (value === undefined) return undefined;
  const [amount, date] = [amountOf(String(value)), isoDate(String(value))];
  if (amount) return amount;
  if (date !== undefined) return { kind: 'date', value: date };
  throw refusal(
    undefined,
    `The bound "${value}" is no number and no date.`,
    'Write it like 1234.5, 50% or 2024-12-31.',
  );
}

/** Both bounds are included. Each is a number, text that spells one or a percentage, or an ISO date. */
export function inRange(column: string, min?: number | string, max?: number | string): Expr {
  const [low, high] = [bound(min), bound(max)];
  if (low && high && (low.kind === 'date') !== (high.kind === 'date')) {
    throw refusal(undefined, 'One bound is a number and the other a date.', 'Give two numbers or two dates.');
  }
  // A bound that names a time ends there, even at midnight.
  const upper = high?.kind === 'date' && !String(max).includes(':') ? dayOf(column) : columnOf(column);
  const atLeast: Expr | undefined = low && { kind: 'compare', op: '>=', left: columnOf(column), right: low };
  const atMost: Expr | undefined = high && { kind: 'compare', op: '<=', left: upper, right: high };
  if (low && high && (upper.kind === 'column' || isDay(low))) return { kind: 'between', arg: upper, low, high };
  if (atLeast && atMost) return { kind: 'logic', op: 'AND', args: [atLeast, atMost] };
  const only = atLeast ?? atMost;
  if (only) return only;
  throw refusal(undefined, 'The range has no bounds.', 'Give a minimum, a maximum or both.');
}

/** The whole value must match. */
export const matchesPattern = (column: string, pattern: string): Expr =>
  callOf('MATCHES', columnOf(column), textOf(pattern));

export function isOneOf(column: string, values: readonly string[], ignoreCase: boolean): Expr {
  // As `caseless` spells it.
  const cased = (expr: Expr): Expr => (ignoreCase ? callOf('LOWER', callOf('UPPER', expr)) : expr);
  return { kind: 'in', arg: cased(columnOf(column)), list: values.map((value) => cased(textOf(value))) };
}

/** Exactly in that format, and a day of the calendar. */
export const isDateIn = (column: string, format: string): Expr => callOf('IS_DATE', columnOf(column), textOf(format));

/** What stands inside any calls of `UPPER` and `LOWER`, and the names of those, from the inside out. */
export function uncased(expr: Expr): { inner: Expr; casing: string[] } {
  const [arg] = expr.kind === 'call' && /^(UPPER|LOWER)$/.test(expr.name) ? expr.args : [];
  if (!arg || expr.kind !== 'call') return { inner: expr, casing: [] };
  const { inner, casing } = uncased(arg);
  return { inner, casing: [...casing, expr.name] };
}

/** The texts of a list, where it holds nothing else, and all have the same `casing`. */
export function textsOf(list: readonly Expr[]): { texts: string[]; casing: string[] } | undefined {
  const items = list.map(uncased);
  const casing = items[0]?.casing ?? [];
  const texts = items.flatMap(({ inner, casing: own }) =>
    inner.kind === 'text' && own.join() === casing.join() ? [inner.value] : [],
  );
  return texts.length === list.length ? { texts, casing } : undefined;
}

/** `LIKE` for a text that stays a text, whatever signs it holds. `shape` has a * where it goes, as in `%*%`. */
export function isLike(column: string, shape: string, text: string, op: 'LIKE' | 'ILIKE' = 'LIKE'): Expr {
  const needsEscape = /[%_\\]/.test(text);
  const pattern = textOf(shape.replace('*', () => text.replaceAll(/[%_\\]/g, '\\$&')));
  return { kind: 'like', op, arg: columnOf(column), pattern, ...(needsEscape && { escape: textOf('\\') }) };
}
