import { sql, type Sql } from '../../database/sql';
import { textsOf, type ExprOf } from '../tree';
import { combined, compared, tested } from './conditions';
import { recased } from './leaves';
import { numberText } from './numbers';
import { commonKind, fixedTerm, inTurn } from './terms';
import type { EmitContext, Term, Value } from './value';

/** DuckDB's IN tries each item in turn. Past this many, looking the value up in an ENUM is quicker. */
const SHORT_LIST = 24;

function isAmong(text: Sql, items: readonly string[]): Sql {
  const distinct = [...new Set(items)];
  if (distinct.length === 0) return sql`CASE WHEN ${text} IS NOT NULL THEN FALSE END`;
  if (distinct.length <= SHORT_LIST || distinct.some((item) => item.includes('\0'))) {
    return sql`${text} IN (${sql.join(distinct)})`;
  }
  return sql`CASE WHEN ${text} IS NOT NULL THEN TRY_CAST(${text} AS ENUM(${sql.join(distinct)})) IS NOT NULL END`;
}

async function membership(context: EmitContext, arg: Term, { list }: ExprOf<'in'>): Promise<Value> {
  const oneByOne = (items: typeof list): Promise<Value[]> =>
    inTurn(items, (item) => compared(context, '=', arg, context.term(item)));
  const cased = textsOf(list);
  if (cased && cased.casing.length > 0) {
    const texts = await recased(context, cased.texts, (text) =>
      cased.casing.reduce((inner, name) => sql`${sql.raw(name)}(${inner})`, text),
    );
    return tested(context, await arg.read('text'), [], (value) => isAmong(value.sql, texts));
  }

  const texts = list.filter((item) => item.kind === 'text').filter((item) => item.value !== '');
  const numbers = list.filter((item) => item.kind === 'number').filter((item) => !/\.\d{19}/.test(item.value));
  const parts: Value[] = [];
  const done = new Set<(typeof list)[number]>();
  if (list.length === 0 || (texts[0] && (await commonKind([arg, context.term(texts[0])], false)) === 'text')) {
    const values = texts.map((item) => item.value);
    parts.push(tested(context, await arg.read('text'), [], (value) => isAmong(value.sql, values)));
    for (const item of texts) done.add(item);
  }
  if (numbers.length > 2) {
    const values = numbers.map((item) => item.value);
    const isListed = (value: Value): Sql => isAmong(context.bindings.share(numberText(value)), values);
    parts.push(tested(context, await arg.read('number'), [], isListed));
    for (const item of numbers) done.add(item);
  }
  return combined(context, 'OR', [...parts, ...(await oneByOne(list.filter((item) => !done.has(item))))]);
}

/** `x IN (a, b)` means `x = a OR x = b`. */
export function listTerm(context: EmitContext, expr: ExprOf<'in'>): Term {
  const arg = context.term(expr.arg);
  return fixedTerm(context, expr, 'boolean', () => membership(context, arg, expr));
}
