import { sql, type Sql } from '../../database/sql';
import type { NumberStyle } from '../column';
import { castableNumber, DECIMAL, quickNumber, writtenOut } from '../formats/number-reader';
import { withoutSigns } from '../formats/number-signs';
import type { ComparisonOperator } from '../tree';
import { faultsOf, isMissing, nullOf, type EmitContext, type Value } from './value';

const decimal = (value: Sql | string): Sql => sql`CAST(${value} AS ${DECIMAL})`;

/** A number that is known to stay below 10^20. */
export const smallNumber = ({ bindings }: EmitContext, value: Sql): Value => ({
  kind: 'number',
  sql: bindings.share(decimal(value)),
  faults: [],
});

/** `plain` is digits with an optional sign and point. */
export function numberLiteral(plain: string): Value {
  const [whole = '', fraction = ''] = plain.split('.');
  const isLarge = whole.replace('-', '').length > 20 || /^-?9{20}\.9{18}./.test(plain);
  if (isLarge) return { ...nullOf('number'), large: sql`${`${whole}.${fraction.padEnd(18, '0').slice(0, 18)}`}` };
  return { kind: 'number', sql: decimal(fraction ? `${whole}.${fraction.slice(0, 19)}` : whole), faults: [] };
}

/** `quick` where it has a value; else `slow`, which is text, with 19 decimals where it may be large. */
function settled({ bindings }: EmitContext, quick: Sql, slow: Sql): Value {
  const first = bindings.share(quick);
  const text = bindings.share(sql`CASE WHEN ${first} IS NULL THEN ${slow} END`);
  const exact = bindings.share(sql`COALESCE(${first}, TRY_CAST(${text} AS ${DECIMAL}))`);
  const large = bindings.share(sql`CASE WHEN ${exact} IS NULL THEN left(${text}, -1) END`);
  return { kind: 'number', sql: exact, large, faults: [] };
}

export function numberFromText(context: EmitContext, text: Sql, style: NumberStyle): Value {
  const bare = context.bindings.share(withoutSigns(text, style));
  return settled(context, quickNumber(bare, style.mark), castableNumber(bare, style.mark));
}

/** Rounded to 15 digits, which takes off the noise of binary fractions. NULL where it is not finite. */
export function numberFromDouble(context: EmitContext, double: Sql): Value {
  const value = context.bindings.share(double);
  const text = context.bindings.share(sql`CASE WHEN isfinite(${value}) THEN printf('%.14e', ${value}) END`);
  const slow = sql`CASE WHEN ${text} IS NOT NULL THEN ${writtenOut(text)} END`;
  return settled(context, sql`CASE WHEN abs(${value}) < 9e19 THEN TRY_CAST(${text} AS ${DECIMAL}) END`, slow);
}

/** With all 18 decimals. */
const fullText = (value: Value): Sql =>
  value.large ? sql`COALESCE(CAST(${value.sql} AS VARCHAR), ${value.large})` : sql`CAST(${value.sql} AS VARCHAR)`;

export const numberText = (value: Value): Sql => sql`regexp_replace(${fullText(value)}, '\.?0*$', '')`;

export const asDouble = (value: Value): Sql =>
  value.large
    ? sql`COALESCE(CAST(${value.sql} AS DOUBLE), TRY_CAST(${value.large} AS DOUBLE))`
    : sql`CAST(${value.sql} AS DOUBLE)`;

/** Times 10^18, as an integer of any size. Slow, so only for rows with a large number. */
export const scaled = (value: Value): Sql => sql`CAST(replace(${fullText(value)}, '.', '') AS BIGNUM)`;

const unscaled = (integer: Sql): Sql => writtenOut(sql`CAST(${integer} AS VARCHAR) || 'e-18'`);

const whereAllPresent = (values: readonly Value[], value: Sql): Sql =>
  sql`CASE WHEN NOT (${sql.join(values.map(isMissing), ' OR ')}) THEN ${value} END`;

export function numberFromScaled(context: EmitContext, integer: Sql): Value {
  const value = context.bindings.share(integer);
  return settled(context, nullOf('number').sql, sql`CASE WHEN ${value} IS NOT NULL THEN ${unscaled(value)} END`);
}

export function compareNumbers(op: ComparisonOperator, left: Value, right: Value): Sql {
  const exactly = sql`${left.sql} ${sql.raw(op)} ${right.sql}`;
  if (!left.large && !right.large) return exactly;
  return sql`COALESCE(${exactly}, ${whereAllPresent([left, right], sql`${scaled(left)} ${sql.raw(op)} ${scaled(right)}`)})`;
}

export function negated({ bindings }: EmitContext, value: Value): Value {
  const large = value.large && bindings.share(sql`regexp_replace('-' || ${value.large}, '^--', '')`);
  return { kind: 'number', sql: bindings.share(sql`-${value.sql}`), large, faults: value.faults };
}

/** Exact, at any size. */
export function sum(context: EmitContext, left: Value, right: Value): Value {
  const addends = [...(left.addends ?? [left]), right];
  const added = (read: (value: Value) => Sql): Sql => sql.join(addends.map(read), ' + ');
  const quick = sql`TRY(${added((value) => value.sql)})`;
  const total = settled(context, quick, whereAllPresent(addends, unscaled(added(scaled))));
  return { ...total, addends, faults: faultsOf([left, right]) };
}

/** Exact to 18 decimals below 10^20. Whole parts and fractions are multiplied apart, since 38 digits hold no more. */
export function product(context: EmitContext, left: Value, right: Value): Value {
  const split = (value: Value): [Sql, Sql] => {
    const whole = context.bindings.share(sql`trunc(${value.sql})`);
    return [whole, context.bindings.share(sql`${value.sql} - ${whole}`)];
  };
  const [[leftWhole, leftPart], [rightWhole, rightPart]] = [split(left), split(right)];
  const parts = decimal(sql`CAST(${leftPart} AS DECIMAL(19,18)) * CAST(${rightPart} AS DECIMAL(19,18))`);
  const quick = sql`TRY(${leftWhole} * ${right.sql} + ${leftPart} * ${rightWhole} + ${parts})`;
  return { ...orRoughly(context, quick, sql`${asDouble(left)} * ${asDouble(right)}`), faults: faultsOf([left, right]) };
}

/** `exact` where it has a value, and else `double` to 15 digits. */
export function orRoughly(context: EmitContext, exact: Sql, double: Sql): Value {
  const rough = sql`CASE WHEN isfinite(${double}) THEN ${writtenOut(sql`printf('%.14e', ${double})`)} END`;
  return settled(context, exact, rough);
}

export const quotient = (context: EmitContext, left: Value, right: Value): Value => ({
  ...numberFromDouble(context, sql`${asDouble(left)} / ${asDouble(right)}`),
  faults: faultsOf([left, right]),
});

/** With the sign of `left`. NULL where `right` is 0 or `left` is large. */
export function remainder(left: Value, right: Value): Sql {
  const byLarge = right.large ? sql`WHEN ${right.large} IS NOT NULL THEN ${left.sql}` : sql``;
  return sql`CASE WHEN ${right.sql} <> 0 THEN ${left.sql} % ${right.sql} ${byLarge} END`;
}

export type Rounding = 'nearest' | 'toward zero' | 'down' | 'up';

/** To `digits` decimals, which is an INTEGER and may be negative. A half goes away from zero. */
export function rounded(context: EmitContext, value: Value, digits: Sql, rounding: Rounding): Value {
  const { bindings } = context;
  const places = sql`CASE WHEN ${digits} > 18 THEN 18 WHEN ${digits} < -19 THEN -19 ELSE ${digits} END`;
  const unit = bindings.share(decimal(sql`'1e' || -(${places})`));
  const rest = bindings.share(sql`${value.sql} % ${unit}`);
  const goesOut = {
    nearest: sql`abs(${rest}) >= ${unit} - abs(${rest})`,
    'toward zero': sql`FALSE`,
    down: sql`${rest} < 0`,
    up: sql`${rest} > 0`,
  }[rounding];
  const step = sql`CASE WHEN ${goesOut} THEN sign(${rest}) * ${unit} ELSE 0 END`;
  const exact = sql`CASE WHEN ${digits} < -19 THEN ${value.sql} * 0 ELSE TRY(${value.sql} - ${rest} + ${step}) END`;
  // A large number is kept as it is.
  const kept = sql`CASE WHEN ${digits} IS NOT NULL THEN ${fullText(value)} || '0' END`;
  return { ...settled(context, exact, kept), faults: value.faults };
}
