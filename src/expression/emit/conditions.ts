import { sql, type Sql } from '../../database/sql';
import { caseless, isNull } from '../cells';
import { refusal, type ComparisonOperator, type Expr, type ExprOf } from '../tree';
import { checkLiteral, recased } from './leaves';
import { compareNumbers } from './numbers';
import { commonKind, fixedTerm, hintsOf, inTurn, verdict } from './terms';
import { faultsOf, faultWhere, isMissing, type EmitContext, type Kind, type Term, type Value } from './value';

export const bestOf = (value: Value): Sql => value.best ?? value.sql;

/** A condition between two bounds. Its faults count only where they leave the answer open. */
function bounded(context: EmitContext, lowest: Sql, highest: Sql, parts: readonly Value[]): Value {
  const [worst, best, faults] = [context.bindings.share(lowest), context.bindings.share(highest), faultsOf(parts)];
  if (faults.length === 0) return { kind: 'boolean', sql: worst, faults };
  return {
    kind: 'boolean',
    sql: worst,
    best,
    faults: faultWhere(context, sql`${worst} IS DISTINCT FROM ${best}`, faults),
  };
}

export function combined(context: EmitContext, op: 'AND' | 'OR', parts: readonly Value[]): Value {
  if (parts.length === 1 && parts[0]) return parts[0];
  const join = (side: (value: Value) => Sql): Sql => sql.join(parts.map(side), ` ${op} `);
  return bounded(
    context,
    join((part) => part.sql),
    join(bestOf),
    parts,
  );
}

export function opposite({ bindings }: EmitContext, value: Value): Value {
  const best = value.best && bindings.share(sql`NOT ${value.sql}`);
  return { kind: 'boolean', sql: bindings.share(sql`NOT ${bestOf(value)}`), best, faults: value.faults };
}

/** The bounds of a condition that is one of `branches`, where it may be open which. */
export function anyBranch(
  context: EmitContext,
  branches: NonNullable<Value['branches']>,
  causes: readonly Value[],
): Value {
  const lowest = branches.map(({ possible, value }) => sql`(NOT ${possible} OR ${value.sql})`);
  const highest = branches.map(({ possible, value }) => sql`(${possible} AND ${bestOf(value)})`);
  return bounded(context, sql.join(lowest, ' AND '), sql.join(highest, ' OR '), causes);
}

/** Applies `test` to a value. If the value is a choice left open, that counts only where it changes the answer. */
export function tested(
  context: EmitContext,
  value: Value,
  others: readonly Value[],
  test: (value: Value) => Sql,
): Value {
  if (!value.branches) return verdict(context, test(value), faultsOf([value, ...others]));
  const branches = value.branches.map(({ possible, value: branch }) => ({
    possible,
    value: verdict(context, test(branch), faultsOf([branch, ...others])),
  }));
  return anyBranch(context, branches, [value, ...others, ...branches.map((branch) => branch.value)]);
}

export const compareValues = (op: ComparisonOperator, left: Value, right: Value): Sql =>
  left.kind === 'number' ? compareNumbers(op, left, right) : sql`${left.sql} ${sql.raw(op)} ${right.sql}`;

async function paired(
  context: EmitContext,
  terms: [Term, Term],
  ordered: boolean,
  test: (left: Value, right: Value) => Sql,
): Promise<Value> {
  const kind = await commonKind(terms, ordered);
  const beside = hintsOf(terms).find((hint) => hint.is === 'column')?.column;
  for (const term of terms) await checkLiteral(term.expr, kind, beside);
  const [left, right] = [await terms[0].read(kind, beside), await terms[1].read(kind, beside)];
  return right.branches && !left.branches
    ? tested(context, right, [left], (value) => test(left, value))
    : tested(context, left, [right], (value) => test(value, right));
}

/** The kind in which a term is read where nothing stands beside it. A column stays text. */
export async function plainKind(term: Term): Promise<Kind> {
  return term.hints.every((hint) => hint.is === 'column' || hint.is === 'literal') ? 'text' : commonKind([term], false);
}

export async function missing(context: EmitContext, term: Term): Promise<Value> {
  const [hint] = term.hints;
  if (term.expr.kind === 'column' && hint?.is === 'column') return verdict(context, isNull(hint.column), []);
  return tested(context, await term.read(await plainKind(term)), [], isMissing);
}

const isEmptyText = (expr: Expr): boolean => expr.kind === 'text' && expr.value === '';

export async function compared(context: EmitContext, op: ComparisonOperator, left: Term, right: Term): Promise<Value> {
  const ordered = op !== '=' && op !== '<>';
  if (!ordered && (isEmptyText(left.expr) || isEmptyText(right.expr))) {
    const isEmpty = await missing(context, isEmptyText(left.expr) ? right : left);
    return op === '=' ? isEmpty : opposite(context, isEmpty);
  }
  return paired(context, [left, right], ordered, (a, b) => compareValues(op, a, b));
}

/** Equal, or both NULL. */
export const alike = (context: EmitContext, left: Term, right: Term): Promise<Value> =>
  paired(
    context,
    [left, right],
    false,
    (a, b) => sql`COALESCE(${compareValues('=', a, b)}, ${isMissing(a)} AND ${isMissing(b)})`,
  );

async function truth(context: EmitContext, term: Term, test: 'TRUE' | 'FALSE'): Promise<Value> {
  const read = await term.read('boolean');
  const value = test === 'TRUE' ? read : opposite(context, read);
  return bounded(context, sql`${value.sql} IS TRUE`, sql`${bestOf(value)} IS TRUE`, [value]);
}

function escapeOf({ op, escape, pattern }: ExprOf<'like'>): Sql {
  if (!escape) return sql``;
  if (escape.kind !== 'text' || !/^[!-~]$/.test(escape.value) || pattern.kind !== 'text') {
    throw refusal(
      escape,
      'ESCAPE needs a pattern in quotes and one plain character in quotes.',
      "Write it like code LIKE '10!%' ESCAPE '!'.",
    );
  }
  if (op === 'ILIKE' && /[a-z]/i.test(escape.value))
    throw refusal(
      escape,
      'ILIKE ignores case, so its escape character cannot be a letter.',
      "Use a sign, as in ESCAPE '!'.",
    );
  if (pattern.value.replaceAll(escape.value.repeat(2), '').endsWith(escape.value)) {
    throw refusal(pattern, 'The pattern ends with its escape character.', 'Write that character twice to mean itself.');
  }
  return sql`ESCAPE ${escape.value}`;
}

type Condition = ExprOf<'compare' | 'distinct' | 'between' | 'like' | 'is' | 'not' | 'logic'>;

function emitter(context: EmitContext, expr: Condition): () => Promise<Value> {
  if (expr.kind === 'logic') {
    const parts = expr.args.map((arg) => context.term(arg));
    return async () => combined(context, expr.op, await inTurn(parts, (part) => part.read('boolean')));
  }
  if (expr.kind === 'compare' || expr.kind === 'distinct') {
    const [left, right] = [context.term(expr.left), context.term(expr.right)];
    if (expr.kind === 'compare') return () => compared(context, expr.op, left, right);
    return async () => opposite(context, await alike(context, left, right));
  }
  const arg = context.term(expr.arg);
  if (expr.kind === 'not') return async () => opposite(context, await arg.read('boolean'));
  if (expr.kind === 'is') return () => (expr.test === 'NULL' ? missing(context, arg) : truth(context, arg, expr.test));
  if (expr.kind === 'between') {
    const [low, high] = [context.term(expr.low), context.term(expr.high)];
    return async () =>
      combined(context, 'AND', [await compared(context, '>=', arg, low), await compared(context, '<=', arg, high)]);
  }
  const [patternTerm, escape] = [context.term(expr.pattern), escapeOf(expr)];
  return async () => {
    const [text, pattern] = [await arg.read('text'), await patternTerm.read('text')];
    if (expr.op === 'LIKE')
      return tested(context, text, [pattern], (value) => sql`${value.sql} LIKE ${pattern.sql} ${escape}`);
    // Spark needs a pattern with an escape character as a constant.
    const [typed] = expr.pattern.kind === 'text' ? await recased(context, [expr.pattern.value], caseless) : [];
    const wanted = typed || caseless(pattern.sql);
    return tested(context, text, [pattern], (value) => sql`${caseless(value.sql)} LIKE ${wanted} ${escape}`);
  };
}

export const conditionTerm = (context: EmitContext, expr: Condition): Term =>
  fixedTerm(context, expr, 'boolean', emitter(context, expr));
