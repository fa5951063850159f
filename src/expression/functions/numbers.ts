import { sql, type Sql } from '../../database/sql';
import { orNoAnswer } from '../emit/arithmetic';
import { asDouble, numberFromDouble, orRoughly, product, remainder, rounded, type Rounding } from '../emit/numbers';
import { isMissing, type Value } from '../emit/value';
import { alias, define, type Arguments, type Definition } from './define';

const answered = (args: Arguments, result: Value): Value => orNoAnswer(args.context, args.call, result, args.values);

const toWhole = (name: string, help: string, rounding: Rounding): Definition =>
  define(`${name}(number)`, help, 'number', async (args) =>
    rounded(args.context, await args.value(0, 'number'), sql`0`, rounding),
  );

/** `emit` gets DOUBLEs, and gives NULL or something not finite where there is no answer. */
const real = (signature: string, help: string, emit: (x: Sql, y: Sql) => Sql): Definition =>
  define(signature, help, 'number', async (args) => {
    const read = async (index: number): Promise<Sql> => args.share(asDouble(await args.value(index, 'number')));
    const x = await read(0);
    return answered(args, numberFromDouble(args.context, emit(x, args.has(1) ? await read(1) : x)));
  });

const logarithm = (x: Sql): Sql => sql`ln(CASE WHEN ${x} > 0 THEN ${x} END)`;

async function power(args: Arguments): Promise<Value> {
  const [base, exponent] = [await args.value(0, 'number'), await args.value(1, 'number')];
  const { expr } = args.term(1);
  if (expr.kind === 'number' && /^[1-4]$/.test(expr.value)) {
    const factors = Array.from({ length: Number(expr.value) }, () => base);
    return answered(
      args,
      factors.reduce((left, right) => product(args.context, left, right)),
    );
  }
  const double = args.share(sql`TRY(pow(${asDouble(base)}, ${asDouble(exponent)}))`);
  // A whole power of a whole number is exact as far as a DOUBLE counts.
  const isWhole = sql`${base.sql} % 1 = 0 AND ${exponent.sql} % 1 = 0 AND ${exponent.sql} >= 0 AND abs(${double}) <= 9007199254740992`;
  const exact = sql`CASE WHEN ${isWhole} THEN CAST(CAST(${double} AS BIGINT) AS DECIMAL(38,18)) END`;
  return answered(args, orRoughly(args.context, exact, double));
}

const CEIL = toWhole('CEIL', 'The nearest whole number at or above.', 'up');

export const NUMBER_FUNCTIONS: Definition[] = [
  define('ABS(number)', 'The number without its sign.', 'number', async (args) => {
    const value = await args.value(0, 'number');
    return {
      ...value,
      sql: args.share(sql`abs(${value.sql})`),
      large: value.large && args.share(sql`ltrim(${value.large}, '-')`),
    };
  }),
  define(
    'SIGN(number)',
    '-1, 0 or 1.',
    'number',
    async (args) => sql`sign(${asDouble(await args.value(0, 'number'))})`,
  ),
  toWhole('FLOOR', 'The nearest whole number at or below.', 'down'),
  CEIL,
  alias('CEILING', CEIL),
  define(
    'MOD(number, divisor)',
    'The remainder, with the sign of the number. With a divisor of 0, the number itself.',
    'number',
    async (args) => {
      const [left, right] = [await args.value(0, 'number'), await args.value(1, 'number')];
      const rest = args.share(sql`CASE WHEN ${right.sql} = 0 THEN ${left.sql} ELSE ${remainder(left, right)} END`);
      if (left.large)
        args.failWhere(sql`${left.large} IS NOT NULL AND NOT ${isMissing(right)}`, 'the number has over 20 digits');
      return rest;
    },
  ),
  define('POWER(number, exponent)', 'The number raised to a power.', 'number', power),
  real('SQRT(number)', 'The square root.', (x) => sql`sqrt(CASE WHEN ${x} >= 0 THEN ${x} END)`),
  real('EXP(number)', 'e raised to a power.', (x) => sql`exp(${x})`),
  real('LN(number)', 'The natural logarithm.', logarithm),
  real('LOG10(number)', 'The logarithm to base 10.', (x) => sql`${logarithm(x)} / ln(10)`),
  real('LOG(base, number)', 'The logarithm to a base.', (base, x) => sql`${logarithm(x)} / ${logarithm(base)}`),
];
