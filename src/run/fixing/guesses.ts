import { sql } from '../../database/sql';
import { counted } from '../../errors/wording';
import { asNumber } from '../../expression/cells';
import type { Column } from '../../expression/column';
import type { Rows } from '../../nodes/rows';
import type { Evaluation } from '../evaluation/evaluation';
import type { Job } from '../jobs/job';
import { textList } from './failures';
import { lookAlikesOf, RARER } from './look-alikes';
import { nearestValid } from './nearest';
import { isPlaceholder, splitUnit, ungarbled, unitKey } from './slips';

/** What a failing value was likely meant to be. */
export interface Guess {
  to: string;
  why: string;
  isSure: boolean;
}

/** "5 kg" among grams is not 5. So a number is only sure within the range of the bare ones, and with the commonest unit. */
async function withoutUnits(
  values: readonly string[],
  column: Column,
  rows: Rows,
  job: Job,
): Promise<Map<string, Guess>> {
  // One letter straight after a digit is as likely a slip for another digit.
  const split = values.flatMap((value) => {
    const parts = splitUnit(value);
    return parts?.unit && !/\d\p{L}$|(\p{L})\1$/u.test(value) ? { value, ...parts } : [];
  });
  if (split.length === 0) return new Map();
  const counts = new Map<string, number>();
  for (const { unit } of split) counts.set(unitKey(unit), (counts.get(unitKey(unit)) ?? 0) + 1);
  const [[usual] = []] = [...counts].sort((a, b) => b[1] - a[1]);
  const style = await column.numberStyle('.');
  const outside = await job.db.rows<{ number: string }>(sql`
    SELECT number FROM (SELECT unnest(${textList([...new Set(split.map(({ number }) => number))])}) AS number),
      (SELECT min(x) AS low, max(x) AS high FROM (SELECT ${asNumber(column.cell, style)} AS x FROM (${rows.query})))
    WHERE ${asNumber(sql`number`, style)} NOT BETWEEN low AND high`);
  const odd = new Set(outside.map(({ number }) => number));
  return new Map(
    split.map(({ value, number, unit }) => {
      const isSure = unitKey(unit) === usual && !odd.has(number);
      return [value, { to: number, why: 'Without its unit', isSure }];
    }),
  );
}

/** For each of `values`, which has a value once for each failing cell, the first guess that there is. */
export async function guessesFor(
  values: readonly string[],
  rule: string,
  column: Column,
  rows: Rows,
  evaluation: Evaluation,
): Promise<Map<string, Guess>> {
  if (values.length === 0) return new Map();
  const distinct = [...new Set(values)];
  const valid = await nearestValid(rule, distinct, evaluation);
  const bare = await withoutUnits(values, column, rows, evaluation.job);
  const isText = (await column.type()).kind === 'text';
  const alikes = new Map(
    (isText ? await lookAlikesOf(column, rows.query, evaluation.job) : []).map((one) => [one.value, one]),
  );
  function guessFor(value: string): Guess | undefined {
    const [nearest, decoded, alike] = [valid.get(value), ungarbled(value), alikes.get(value)];
    if (nearest !== undefined) return { to: nearest, why: 'The nearest valid value', isSure: true };
    if (decoded !== undefined) return { to: decoded, why: 'Read in the right encoding', isSure: true };
    if (isPlaceholder(value)) return { to: '', why: 'It stands for no value', isSure: true };
    // Another spelling of a number's unit is no better, but a slip in it is.
    if (bare.has(value) && !alike?.edits) return bare.get(value);
    if (alike) {
      // Beside digits, a stray letter may stand for another digit.
      const isSure = alike.of.rows >= RARER * alike.rows && !(alike.edits > 0 && /\d/.test(value));
      return { to: alike.of.value, why: `As spelled in ${counted(alike.of.rows, 'row')}`, isSure };
    }
    return value === value.trim() ? undefined : { to: value.trim(), why: 'Without stray spaces', isSure: true };
  }
  return new Map(
    distinct.flatMap((value) => {
      const guess = guessFor(value);
      return guess ? [[value, guess] as const] : [];
    }),
  );
}
