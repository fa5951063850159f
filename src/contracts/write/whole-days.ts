import { isoDate } from '../../expression/literals';
import { type ComparisonOperator, columnOfDay, type Expr, isDay } from '../../expression/tree';

const DAY = 86_400_000;

/** A comparison of a column's whole days, as one with the midnights around the day. Nothing for any other. */
function byMidnights(subject: Expr, op: ComparisonOperator, day: Expr): Expr | undefined {
  const left = columnOfDay(subject);
  const value = left && isDay(day) && isoDate(new Date(Date.parse(day.value) + DAY).toJSON());
  if (!left || !value) return undefined;
  const is = (sign: ComparisonOperator, right: Expr): Expr => ({ kind: 'compare', op: sign, left, right });
  const next: Expr = { kind: 'date', value };
  const forms: Record<ComparisonOperator, Expr> = {
    '<': is('<', day),
    '>=': is('>=', day),
    '<=': is('<', next),
    '>': is('>=', next),
    '=': { kind: 'logic', op: 'AND', args: [is('>=', day), is('<', next)] },
    '<>': { kind: 'logic', op: 'OR', args: [is('<', day), is('>=', next)] },
  };
  return forms[op];
}

/** The same condition without CAST(x AS DATE), which keeps the time in some databases. */
export function withoutDayCasts(expr: Expr): Expr {
  if (expr.kind === 'logic') return { ...expr, args: expr.args.map(withoutDayCasts) };
  if (expr.kind === 'not' || expr.kind === 'is') return { ...expr, arg: withoutDayCasts(expr.arg) };
  if (expr.kind === 'compare') return byMidnights(expr.left, expr.op, expr.right) ?? expr;
  if (expr.kind !== 'between') return expr;
  const [from, to] = [byMidnights(expr.arg, '>=', expr.low), byMidnights(expr.arg, '<=', expr.high)];
  return from && to ? { kind: 'logic', op: 'AND', args: [from, to] } : expr;
}
