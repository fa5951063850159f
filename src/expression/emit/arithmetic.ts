import { sql, type Sql } from '../../database/sql';
import { refusal, type Expr, type ExprOf, type IntervalUnit } from '../tree';
import { checkLiteral } from './leaves';
import {
  asDouble,
  negated,
  numberFromDouble,
  numberLiteral,
  product,
  quotient,
  remainder,
  smallNumber,
  sum,
} from './numbers';
import { fixedTerm, inTurn, ownKind, termOf } from './terms';
import {
  fault,
  faultsOf,
  isMissing,
  nameOf,
  type EmitContext,
  type Fault,
  type KindHint,
  type Kind,
  type Term,
  type Value,
} from './value';

const SECONDS: Partial<Record<IntervalUnit, number>> = {
  WEEK: 604_800,
  DAY: 86_400,
  HOUR: 3600,
  MINUTE: 60,
  SECOND: 1,
};

/** `result`, with no answer where it is missing although no operand is. */
export function orNoAnswer(
  context: EmitContext,
  expr: Expr,
  result: Value,
  operands: readonly Value[],
  first: Fault[] = [],
): Value {
  const when = sql`${isMissing(result)} AND NOT (${sql.join(operands.map(isMissing), ' OR ')})`;
  const problem = result.kind === 'date' ? 'is outside the years 1 to 9999' : 'cannot be worked out';
  return { ...result, faults: [...faultsOf(operands), ...first, fault(context, when, `${nameOf(expr)} ${problem}`)] };
}

/** `moved`, unless it has left the calendar. */
export function withinCalendar({ bindings }: EmitContext, moved: Sql): Value {
  const date = bindings.share(moved);
  const kept = sql`CASE WHEN ${date} >= TIMESTAMP '0001-01-01' AND ${date} < TIMESTAMP '10000-01-01' THEN ${date} END`;
  return { kind: 'date', sql: bindings.share(kept), faults: [] };
}

/** `months` is a DOUBLE, whose fraction is dropped. A day that the month lacks becomes its last. */
export const plusMonths = (date: Sql, months: Sql): Sql =>
  sql`CASE WHEN abs(${months}) < 130000 THEN ${date} + to_months(CAST(trunc(${months}) AS INTEGER)) END`;

async function operand(term: Term, kind: Kind): Promise<Value> {
  await checkLiteral(term.expr, kind);
  return term.read(kind);
}

async function shifted(context: EmitContext, expr: Expr, start: Term, by: Term, sign: 1 | -1): Promise<Value> {
  const date = await operand(start, 'date');
  if (by.expr.kind === 'interval' && !SECONDS[by.expr.unit]) {
    const months = sql`CAST(${by.expr.amount} AS DOUBLE) * ${by.expr.unit === 'YEAR' ? 12 * sign : sign}`;
    return orNoAnswer(context, expr, withinCalendar(context, plusMonths(date.sql, months)), [date]);
  }
  const days = await operand(by, 'number');
  const seconds = context.bindings.share(sql`round(${asDouble(days)} * ${86_400 * sign})`);
  const moved = sql`CASE WHEN abs(${seconds}) < 4e11 THEN ${date.sql} + to_microseconds(CAST(${seconds} AS BIGINT) * 1000000) END`;
  return orNoAnswer(context, expr, withinCalendar(context, moved), [date, days]);
}

async function daysBetween(context: EmitContext, later: Term, earlier: Term): Promise<Value> {
  const [end, start] = [await operand(later, 'date'), await operand(earlier, 'date')];
  const days = numberFromDouble(context, sql`(epoch_us(${end.sql}) - epoch_us(${start.sql})) / 86400e6`);
  return { kind: 'number', sql: days.sql, faults: faultsOf([end, start]) };
}

function additive(context: EmitContext, expr: ExprOf<'operation'>): Term {
  const [left, right] = [context.term(expr.left), context.term(expr.right)];
  const sign = expr.op === '+' ? 1 : -1;
  let known: Promise<Kind[]> | undefined;
  const kinds = (): Promise<Kind[]> => (known ??= Promise.all([ownKind(left), ownKind(right)]));

  // A column with no type of its own, such as an empty one, is whatever makes the sum what is wanted.
  const shape = async (wanted?: Kind): Promise<'left is date' | 'right is date' | 'days' | 'numbers'> => {
    const [first, second] = await kinds();
    if (expr.right.kind === 'interval' && first !== 'number') return 'left is date';
    if (second === 'date' && sign < 0) return first === 'number' ? 'numbers' : 'days';
    if (second === 'date') return first === 'date' ? 'numbers' : 'right is date';
    if (first === 'date') return second === 'text' && sign < 0 && wanted !== 'date' ? 'days' : 'left is date';
    if (wanted === 'date' && first === 'text') return 'left is date';
    return wanted === 'date' && second === 'text' && sign > 0 ? 'right is date' : 'numbers';
  };
  const kind = async (): Promise<Kind> => {
    const [asDate, asNumber] = [(await shape('date')).endsWith('date'), !(await shape('number')).endsWith('date')];
    if (asDate && asNumber) return 'text';
    return asDate ? 'date' : 'number';
  };
  const hints: KindHint[] = [{ is: 'computed', kind }];
  return termOf(context, expr, hints, async (wanted) => {
    const found = await shape(wanted);
    if (found === 'left is date') return shifted(context, expr, left, right, sign);
    if (found === 'right is date') return shifted(context, expr, right, left, 1);
    if (found === 'days') return daysBetween(context, left, right);
    const [first, second] = [await operand(left, 'number'), await operand(right, 'number')];
    return sum(context, first, sign > 0 ? second : negated(context, second));
  });
}

/** NULL counts as empty. */
export async function joined(context: EmitContext, parts: readonly Term[]): Promise<Value> {
  const values = await inTurn(parts, (part) => part.read('text'));
  const text = context.bindings.share(sql`concat(${sql.join(values.map((value) => value.sql))})`);
  // Text that is put together from pieces, or given a point, is no longer written as its column is.
  const origins = values.flatMap((value) => value.origin ?? []);
  const writesPoint = parts.some(({ expr }) => expr.kind === 'text' && expr.value.includes('.'));
  const origin = origins.length === 1 && !writesPoint ? origins[0] : undefined;
  const filled = context.bindings.share(sql`CASE WHEN ${text} <> '' THEN ${text} END`);
  return { kind: 'text', sql: filled, faults: faultsOf(values), origin };
}

const joinedParts = (expr: Expr): Expr[] =>
  expr.kind === 'operation' && expr.op === '||' ? [...joinedParts(expr.left), expr.right] : [expr];

export function operationTerm(context: EmitContext, expr: ExprOf<'operation'>): Term {
  if (expr.op === '+' || expr.op === '-') return additive(context, expr);
  if (expr.op === '||') {
    const parts = joinedParts(expr).map((part) => context.term(part));
    return fixedTerm(context, expr, 'text', () => joined(context, parts));
  }
  const terms = [context.term(expr.left), context.term(expr.right)] as const;
  return fixedTerm(context, expr, 'number', async () => {
    const [left, right] = [await operand(terms[0], 'number'), await operand(terms[1], 'number')];
    if (expr.op === '*') return orNoAnswer(context, expr, product(context, left, right), [left, right]);
    const result = expr.op === '/' ? quotient(context, left, right) : smallNumber(context, remainder(left, right));
    const byZero = fault(
      context,
      sql`${right.sql} = 0`,
      `${nameOf(expr.right)} is 0, so ${nameOf(expr)} has no answer`,
    );
    return orNoAnswer(context, expr, result, [left, right], [byZero]);
  });
}

export function negationTerm(context: EmitContext, expr: ExprOf<'negate'>): Term {
  const term = context.term(expr.arg);
  return fixedTerm(context, expr, 'number', async () => negated(context, await operand(term, 'number')));
}

/** A number of days, like the difference of two dates. Months have no such number. */
export function intervalTerm(context: EmitContext, expr: ExprOf<'interval'>): Term {
  return fixedTerm(context, expr, 'number', () => {
    const seconds = SECONDS[expr.unit];
    if (seconds) return numberFromDouble(context, sql`${asDouble(numberLiteral(expr.amount))} * ${seconds} / 86400`);
    throw refusal(
      expr,
      'Months and years can only be added to a date, or taken from one.',
      'Use MONTHS_BETWEEN to count months.',
    );
  });
}
