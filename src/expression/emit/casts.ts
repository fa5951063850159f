import { sql } from '../../database/sql';
import type { CastType, ExprOf } from '../tree';
import { checkLiteral } from './leaves';
import { asDouble, rounded } from './numbers';
import { fixedTerm, textOf } from './terms';
import { fault, nameOf, type EmitContext, type Kind, type Term, type Value } from './value';

const KINDS: Record<CastType, Kind> = {
  VARCHAR: 'text',
  NUMERIC: 'number',
  INTEGER: 'number',
  DATE: 'date',
  TIMESTAMP: 'date',
  BOOLEAN: 'boolean',
};

function sized(context: EmitContext, expr: ExprOf<'cast'>, value: Value): Value {
  const [size, decimals = 0] = expr.size ?? [];
  if (expr.type === 'INTEGER') return rounded(context, value, sql`0`, 'nearest');
  if (expr.type === 'DATE')
    return { ...value, sql: context.bindings.share(sql`date_trunc('day', ${value.sql})`), branches: undefined };
  if (size === undefined) return value;
  if (expr.type === 'VARCHAR')
    return { ...value, sql: context.bindings.share(sql`left(${value.sql}, ${size})`), branches: undefined };
  if (expr.type !== 'NUMERIC') return value;
  const result = rounded(context, value, sql`${decimals}`, 'nearest');
  const digits = size - decimals;
  const isOver =
    digits < 20
      ? sql`COALESCE(abs(${result.sql}) >= CAST(${`1e${digits}`} AS DECIMAL(38,18)), ${result.large ?? null} IS NOT NULL)`
      : sql`abs(${asDouble(result)}) >= pow(10, ${digits})`;
  const why = sql`${`${nameOf(expr.arg)} `} || ${textOf(value)} || ${` has more than ${digits} digits before the point`}`;
  return { ...result, faults: [...result.faults, fault(context, isOver, why)] };
}

export function castTerm(context: EmitContext, expr: ExprOf<'cast'>): Term {
  const [arg, kind] = [context.term(expr.arg), KINDS[expr.type]];
  return fixedTerm(context, expr, kind, async () => {
    await checkLiteral(expr.arg, kind);
    return sized(context, expr, await arg.read(kind));
  });
}
