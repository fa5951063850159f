import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainNumber } from '../../expression/literals';
import { parseExpression } from '../../expression/parse';
import { printExpression } from '../../expression/print';
import { testTable } from '../../testing/expressions';
import { testHost } from '../../testing/host';
import { CHECKS } from './checks';
import { blankClause, groupOf, isFinished, sqlOf, takesList, withColumn } from './model';

const host = await testHost();
const shown = async (text) => groupOf(text, await parseExpression(text));
const only = (column, check, ...values) => ({ join: 'AND', items: [{ column, check, values }] });

const pieces = ["'", '"', '%', '_', '\\', '--', '/*', ';', '’', '“', '≤', '$&', '*', '?', ' OR ', 'a', 'é', '1', ' '];
const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
const column = fc.constantFrom('height', 'Order Date', 'DATE', 'select', 'a"b', "it's", 'a--b', 'where', '2024');
const number = fc
  .tuple(fc.integer(), fc.constantFrom('', '', '%'))
  .map(([digits, unit]) => `${plainNumber(`${digits}e-2`)}${unit}`);
const operands = {
  number,
  numbers: number,
  text,
  texts: text,
  column,
  pattern: fc.constantFrom('\\d{5}', "[a-z']+"),
  date: fc.constantFrom('2024-02-29', '1999-12-31'),
};
const clause = fc.constantFrom(...CHECKS).chain((check) => {
  const least = check.isRange ? 2 : 1;
  const values = check.operand
    ? fc.array(operands[check.operand], { minLength: least, maxLength: takesList(check) ? 4 : least })
    : fc.constant([]);
  return fc.record({ column, check: fc.constant(check.key), values });
});
function group(join, depth) {
  const item = depth === 0 ? clause : fc.oneof(clause, group(join === 'AND' ? 'OR' : 'AND', depth - 1));
  return fc.record({ join: fc.constant(join), items: fc.array(item, { minLength: 2, maxLength: 3 }) });
}

test('what is built comes back from its SQL as it was', async () => {
  const built = fc.oneof(
    group('AND', 2),
    group('OR', 1),
    clause.map((item) => ({ join: 'AND', items: [item] })),
  );
  await fc.assert(
    fc.asyncProperty(built, async (made) => {
      expect(await shown(sqlOf(made))).toEqual(made);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test('SQL that the builder shows keeps its tree', async () => {
  const side = fc.constantFrom(
    'a',
    't.a',
    '1.50',
    "'1'",
    "''",
    "'%a_'",
    "'a\\%'",
    'LENGTH(a)',
    'NULL',
    'TRUE',
    'SYSDATE',
  );
  const comparison = fc
    .tuple(fc.constantFrom('a', 'not a', 'length(a)', '1'), fc.constantFrom('=', '!=', '≤', 'like', 'not ilike'), side)
    .map((parts) => parts.join(' '));
  const typed = fc
    .tuple(comparison, fc.option(comparison, { freq: 2 }))
    .map((parts) => parts.filter(Boolean).join(' or '));
  let built = 0;
  await fc.assert(
    fc.asyncProperty(typed, async (sql) => {
      const made = await shown(sql);
      built += made ? 1 : 0;
      if (made) expect(sqlOf(made)).toBe(printExpression(await parseExpression(sql)));
    }),
    { seed: 4, numRuns: 400 },
  );
  expect(built).toBeGreaterThan(10);
});

test.each(['a > 1 -- why', "a LIKE 'x_y%'", 'a + 1 > 2', 'NOT (a > 1 OR b > 1)', "a < TIMESTAMP '2024-01-01 08:00'"])(
  '%s stays SQL',
  async (sql) => expect(await shown(sql)).toBeUndefined(),
);

test('typed text is only ever text to the engine', async () => {
  await fc.assert(
    fc.asyncProperty(text, async (typed) => {
      const cells = [`x${typed}x`, 'xzx', `x${typed.replaceAll(/[%_\\]/g, 'z')}x`];
      const table = await testTable(host.db, { a: cells });
      fc.pre(typed.trim() !== '');
      expect(await table.answers(sqlOf(only('a', 'Text: contains', typed)))).toEqual(
        cells.map((cell) => (cell.includes(typed) ? 'T' : 'F')),
      );
    }),
    { seed: 4, numRuns: 40 },
  );
});

test.each(['', '2oo', '1 OR TRUE', '1,5'])('the number "%s" leaves a condition that cannot run', async (typed) => {
  const made = only('a', 'Number: is over', typed);
  expect(isFinished(made)).toBe(false);
  expect(sqlOf(made)).toContain(typed);
  await expect(parseExpression(sqlOf(made))).rejects.toThrow();
});

test("a new clause starts with a test for its column's type", () => {
  expect(['number', 'date', 'text'].map((kind) => withColumn(blankClause(), 'a', kind).check)).toEqual([
    'Number: is at most',
    'Date: is before',
    'Text: is',
  ]);
});

test.each([
  ['is before', 'TFFF'],
  ['is on or before', 'TTTF'],
  ['is', 'FTTF'],
  ['is not', 'TFFT'],
  ['is after', 'FFFT'],
  ['is on or after', 'FTTT'],
  ['is between', 'FTTF'],
  ['is not between', 'TFFT'],
])('"%s" takes a day as the whole of it', async (label, expected) => {
  const at = ['2024-01-30 23:59:59', '2024-01-31', '2024-01-31 23:59:59.5', '2024-02-01 00:00'];
  const built = sqlOf(only('at', `Date: ${label}`, '2024-01-31', '2024-01-31'));
  expect((await (await testTable(host.db, { at })).answers(built)).join('')).toBe(expected);
});

test.each([
  ['is', 'FTF'],
  ['is one of', 'FTF'],
  ['is at most', 'TTF'],
])('"%s" compares a percentage as a number', async (label, expected) => {
  const table = await testTable(host.db, { share: ['9%', '120.0 %', '1000%'] });
  expect((await table.answers(sqlOf(only('share', `Number: ${label}`, '120%')))).join('')).toBe(expected);
});
