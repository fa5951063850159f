import { sql, type Sql } from '../../database/sql';
import { plainKind } from '../emit/conditions';
import {
  asDouble,
  numberFromDouble,
  numberFromScaled,
  numberLiteral,
  orRoughly,
  product,
  quotient,
  scaled,
  smallNumber,
  sum,
} from '../emit/numbers';
import { fixedTerm, textOf } from '../emit/terms';
import {
  anyFault,
  fault,
  firstReason,
  isMissing,
  nameOf,
  nullOf,
  type EmitContext,
  type Kind,
  type Term,
  type Value,
} from '../emit/value';
import { refusal, type ExprOf } from '../tree';
import { orderedTerm } from './choices';
import { alias, type Definition } from './define';

/** Applies an SQL aggregate to a part of each row. */
type Over = (aggregate: (part: Sql) => Sql, part: Sql) => Sql;
type Reduce = (context: EmitContext, value: Value, over: Over, distinct: boolean) => Value;

const by =
  (name: string) =>
  (part: Sql): Sql =>
    sql`${sql.raw(name)}(${part})`;

function tableOf(context: EmitContext, call: ExprOf<'call'>): NonNullable<EmitContext['table']> {
  if (context.table) return context.table;
  const remedy = 'Use it in a table check, and not inside another aggregate.';
  throw refusal(call, `${call.name} is about all rows together, but this is worked out for one row at a time.`, remedy);
}

/** The aggregate has no answer if any row's value has none. */
async function aggregated(
  context: EmitContext,
  call: ExprOf<'call'>,
  arg: Term,
  kind: Kind,
  reduce: Reduce,
): Promise<Value> {
  const { row, figures } = tableOf(context, call);
  const over: Over = (aggregate, part) => context.bindings.pin(aggregate(row.bindings.close(part)));
  const value = await arg.read(kind);
  const result = reduce(context, value, over, call.distinct ?? false);
  const inRows = fault(
    context,
    over(by('bool_or'), anyFault(value.faults)),
    over(by('min'), firstReason(value.faults)),
  );
  const figure = { ...result, faults: value.faults.length > 0 ? [inRows, ...result.faults] : result.faults };
  figures.set(nameOf(call), figure);
  return figure;
}

const largeOnly = (value: Value): Sql => scaled({ ...nullOf('number'), large: value.large });

const count: Reduce = (context, value, over, distinct) => {
  const counted = distinct
    ? over((part) => sql`count(DISTINCT ${part})`, textOf(value))
    : over(by('count'), sql`CASE WHEN NOT ${isMissing(value)} THEN 1 END`);
  return smallNumber(context, counted);
};

/** Whole parts and fractions are added apart, so that the total cannot overflow. */
const total: Reduce = (context, value, over) => {
  const wholes = over(by('sum'), sql`CAST(trunc(${value.sql}) AS HUGEINT)`);
  const fractions = over(by('sum'), sql`${value.sql} % 1`);
  const small = sql`CAST(${wholes} || ${'0'.repeat(18)} AS BIGNUM) + ${scaled({ ...nullOf('number'), sql: fractions })}`;
  const large = over(by('sum'), largeOnly(value));
  return numberFromScaled(context, sql`COALESCE(${small} + ${large}, ${small}, ${large})`);
};

const average: Reduce = (context, value, over) =>
  quotient(context, total(context, value, over, false), count(context, value, over, false));

const median: Reduce = (context, value, over) => {
  const middle = (part: Sql): Sql => over((each) => sql`quantile_disc(${each}, 0.5)`, part);
  const halfOf = (part: Sql): Value => ({ ...nullOf('number'), sql: context.bindings.share(part) });
  const both = sum(context, halfOf(middle(value.sql)), halfOf(sql`-${middle(sql`-${value.sql}`)}`));
  const exact = product(context, both, numberLiteral('0.5')).sql;
  const hasLarge = sql`${over(by('count'), value.large ?? sql`NULL`)} > 0`;
  return orRoughly(context, sql`CASE WHEN NOT ${hasLarge} THEN ${exact} END`, over(by('median'), asDouble(value)));
};

const deviation: Reduce = (context, value, over) => {
  // DuckDB stops the query where the squares overflow.
  const fits = sql`abs(${asDouble(value)}) < 1e100`;
  const spread = over(by('stddev_samp'), sql`CASE WHEN ${fits} THEN ${asDouble(value)} END`);
  const result = numberFromDouble(context, sql`CAST(printf('%.12e', ${spread}) AS DOUBLE)`);
  return { ...result, faults: [fault(context, over(by('bool_or'), sql`NOT ${fits}`), 'a value is too large')] };
};

function numeric(signature: string, help: string, reduce: Reduce): Definition {
  const term: Definition['term'] = (context, call) => {
    const arg = tableOf(context, call).row.term(call.args[0] ?? { kind: 'boolean', value: true });
    const kind = (): Promise<Kind> => (reduce === count ? plainKind(arg) : Promise.resolve('number'));
    return fixedTerm(context, call, 'number', async () => aggregated(context, call, arg, await kind(), reduce));
  };
  return { signature, help, term };
}

function extreme(name: 'MIN' | 'MAX', help: string): Definition {
  const reduce: Reduce = (context, value, over) => {
    const small: Value = { kind: value.kind, sql: over(by(name), value.sql), faults: [], origin: value.origin };
    if (!value.large) return small;
    const either = sql.raw(name === 'MIN' ? 'least' : 'greatest');
    return numberFromScaled(context, sql`${either}(${scaled(small)}, ${over(by(name), largeOnly(value))})`);
  };
  const term: Definition['term'] = (context, call) => {
    const arg = tableOf(context, call).row.term(call.args[0] ?? { kind: 'null' });
    return orderedTerm(context, call, [arg], (kind) => aggregated(context, call, arg, kind, reduce));
  };
  return { signature: `${name}(value)`, help, term };
}

const STDDEV = numeric('STDDEV(number)', "A sample's standard deviation.", deviation);

export const AGGREGATES: Definition[] = [
  numeric(
    'COUNT([value])',
    'COUNT(*) counts rows, COUNT(value) filled values, and COUNT(DISTINCT value) different ones.',
    count,
  ),
  numeric('SUM(number)', 'The total.', total),
  numeric('AVG(number)', 'The average.', average),
  extreme('MIN', 'The lowest value.'),
  extreme('MAX', 'The highest value.'),
  numeric('MEDIAN(number)', 'The middle value.', median),
  STDDEV,
  alias('STDDEV_SAMP', STDDEV),
];
