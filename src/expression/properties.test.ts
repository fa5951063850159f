import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sql } from '../database/sql';
import { SluiceError } from '../errors/sluice-error';
import { AWKWARD_DATA, AWKWARD_SETTINGS, EVERY_FORM, nestedForms } from '../testing/expression-forms';
import { testTable } from '../testing/expressions';
import { testHost } from '../testing/host';
import { compileValue } from './compile';
import { plainNumber } from './literals';
import { parseExpression } from './parse';
import { printExpression } from './print';

const { db } = await testHost();
const ONE = 10n ** 18n;
const spelled = (scaled) => plainNumber(`${scaled}e-18`);
const scaledUpTo = (digits) =>
  fc
    .tuple(fc.bigInt(-(10n ** digits), 10n ** digits), fc.bigInt(0n, digits))
    .map(([value, cut]) => (value / 10n ** cut) * 10n ** (cut / 2n));

async function pairs(digits) {
  const rows = fc.sample(fc.tuple(scaledUpTo(digits), scaledUpTo(digits)), { seed: 1, numRuns: 1500 });
  const table = await testTable(
    db,
    { a: rows.map(([a]) => spelled(a)), b: rows.map(([, b]) => `${b}e-18`) },
    { types: { a: 'number', b: 'number' }, decimalMark: '.' },
  );
  return { rows, table };
}

test('sums and comparisons agree with BigInt, on both sides of 10^20', async () => {
  const { rows, table } = await pairs(44n);
  expect(await table.values('a + b')).toEqual(rows.map(([a, b]) => spelled(a + b)));
  expect(await table.values('a - b + 1')).toEqual(rows.map(([a, b]) => spelled(a - b + ONE)));
  expect(await table.answers('a <= b')).toEqual(rows.map(([a, b]) => (a <= b ? 'T' : 'F')));
});

test('products are exact to 18 decimals, and quotients to 12 digits', async () => {
  const { rows, table } = await pairs(27n);
  const errors = (await table.values('a * b')).map((text, index) => {
    const [whole, fraction = ''] = text.split('.');
    return Math.abs(Number(BigInt(whole + fraction.padEnd(18, '0')) * ONE - rows[index][0] * rows[index][1]));
  });
  expect(Math.max(...errors)).toBeLessThanOrEqual(0.5e18);
  const wrong = (await table.values('a / b')).filter((text, index) => {
    const exact = Number(rows[index][0]) / Number(rows[index][1]);
    return rows[index][1] === 0n ? !text.startsWith('?') : !(Math.abs(text - exact) <= Math.abs(exact) * 1e-13 + 1e-18);
  });
  expect(wrong).toEqual([]);
});

test('a condition lies between the lowest and highest answer of its open comparisons', async () => {
  const cells = { T: '1', F: '0', U: null, open: 'x' };
  const states = Object.keys(cells);
  const rows = states.flatMap((a) => states.flatMap((b) => states.map((c) => [a, b, c])));
  const table = await testTable(
    db,
    Object.fromEntries(['a', 'b', 'c'].map((name, at) => [name, rows.map((row) => cells[row[at]])])),
  );
  const formulas = {
    'a > 0 AND NOT (b > 0 OR c > 0)': (a, b, c) => Math.min(a, 2 - Math.max(b, c)),
    '(a > 0) IS FALSE OR b > 0 AND (c > 0) IS NOT TRUE': (a, b, c) =>
      Math.max(a === 0 ? 2 : 0, Math.min(b, c === 2 ? 0 : 2)),
    'CASE WHEN a > 0 THEN b > 0 ELSE NOT c > 0 END': (a, b, c) => (a === 2 ? b : 2 - c),
  };
  const could = (state) => (state === 'open' ? [0, 2] : ['FUT'.indexOf(state)]);
  for (const [condition, formula] of Object.entries(formulas)) {
    const expected = rows.map(([x, y, z]) => {
      const answers = new Set(could(x).flatMap((a) => could(y).flatMap((b) => could(z).map((c) => formula(a, b, c)))));
      return answers.size > 1 ? '?' : 'FUT'[[...answers][0]];
    });
    expect((await table.answers(condition)).map((answer) => answer[0])).toEqual(expected);
  }
});

test('no expression throws on any row, and each prints as SQL for the same tree', async () => {
  const table = await testTable(db, AWKWARD_DATA, AWKWARD_SETTINGS);
  const failures = [];
  for (const text of [...EVERY_FORM, ...nestedForms(2, 40)]) {
    const printed = printExpression(await parseExpression(text));
    expect(printExpression(await parseExpression(printed))).toBe(printed);
    try {
      const { text: value, noAnswer, whyNoAnswer } = await compileValue(await parseExpression(text), table);
      const unexplained = sql`SELECT ${value} FROM (${table.rows}) WHERE ${noAnswer} IS DISTINCT FROM (${whyNoAnswer} IS NOT NULL)`;
      await db.run(sql`SELECT max(${value}) FROM (${table.rows})`);
      if ((await db.rows(unexplained)).length > 0) failures.push(`${text}: no reason given`);
    } catch (error) {
      if (!(error instanceof SluiceError)) failures.push(`${text}: ${error.message.slice(0, 120)}`);
    }
  }
  expect(failures.join('\n')).toBe('');
});

test('a column against a fixed number is exact, however close and however long they are', async () => {
  const bounds = ['0', '0.1', '-0.3', '999999999999999', '9007199254740993', '0.1234567890123', '1234567.1234567'];
  const scaled = (text) => BigInt(text.replace(/\.(\d*)|$/, (_, part = '') => part.padEnd(18, '0')));
  const steps = Array.from({ length: 19 }, (_, power) => 10n ** BigInt(power)).flatMap((step) => [step, -step]);
  const cells = ['-0', '-0.0', ...bounds.flatMap((bound) => [0n, ...steps].map((by) => spelled(scaled(bound) + by)))];
  const table = await testTable(db, { a: cells }, { types: { a: 'number' }, decimalMark: '.' });
  for (const bound of bounds) {
    expect(await table.answers(`a < ${bound}`)).toEqual(cells.map((a) => (scaled(a) < scaled(bound) ? 'T' : 'F')));
    expect(await table.answers(`a = ${bound}`)).toEqual(cells.map((a) => (scaled(a) === scaled(bound) ? 'T' : 'F')));
  }
});
