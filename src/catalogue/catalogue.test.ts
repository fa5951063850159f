import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';
import { entriesMatching, exampleColumns, firstAnswers } from './entry';
import { READY } from './ready';
import { savedEntry, savedRule } from './saved';

const { run } = await flowHost();
const entry = (title) => READY.find((ready) => ready.title === title);
const today = new Date().toLocaleDateString('sv');

async function errorsOf(rule, columns, rows) {
  const lines = [columns, ...rows].map((cells, place) =>
    [`line${place}`, ...cells.slice(0, columns.length)].map((cell) => `"${cell.replaceAll('"', '""')}"`).join(','),
  );
  const { errors } = await run(flowOf(IN, { ...rule, name: 'R' }, OUT), csv(...lines).replaceAll('today', today));
  return errors;
}

const isOfTable = ({ kind }) => kind === 'table-check';

test.each(READY.filter((ready) => !isOfTable(ready)))(
  '$title rejects the failing rows of its example',
  async (ready) => {
    const { answers, passing, failing } = ready.example;
    expect(await errorsOf(await ready.make(answers), exampleColumns(ready), [...passing, ...failing])).toEqual(
      failing.map((_, place) => `${passing.length + place + 2} R`),
    );
  },
);

test.each(READY.filter(isOfTable))('$title tells its two example tables apart', async (ready) => {
  const { answers, passing, failing } = ready.example;
  const rule = await ready.make(answers);
  expect(await errorsOf(rule, exampleColumns(ready), passing)).toEqual([]);
  expect(await errorsOf(rule, exampleColumns(ready), failing)).toEqual([' R']);
});

test('answers stay names and literals, whatever they hold', async () => {
  const column = 'a" OR {values}';
  const rule = await entry('Is none of a list').make({ column, values: ["x') OR ('1", '$& {column}'] });
  expect(await errorsOf(rule, [column], [['x'], ["x') OR ('1"], ['$& {column}']])).toEqual(['3 R', '4 R']);
  await expect(entry('Has an exact length').make({ column, number: '1 OR TRUE' })).rejects.toThrow('is no number');
});

test.each([
  ['expect_column_value_lengths_to_equal', 'Has an exact length'],
  ['ExpectMulticolumnSumToEqual', 'Add up to a number'],
  [' EMAIL ', 'Looks like an email address'],
])('a search for %s finds its rule first', (query, title) => {
  expect(entriesMatching(READY, query)[0].title).toBe(title);
});

test('a saved rule leaves its flow behind, and can have its columns swapped', async () => {
  const node = { name: 'R', kind: 'condition', from: 'IN', rejectWhere: "a > b OR a = 'a'", message: '${A} ${c}' };
  const saved = await savedRule('1', 'Mine', { ...node, enabled: false });
  expect(saved.columns).toEqual(['a', 'b', 'c']);
  expect(await savedEntry(saved).make({ column: 'b', 'column 1': 'a', 'column 2': 'x y' })).toEqual({
    kind: 'condition',
    rejectWhere: "b > a OR b = 'a'",
    message: '${b} ${x y}',
  });
});

test('a bound can be a percentage, but a share of the rows is a plain number', async () => {
  const bounds = { column: 'a', min: '5 %', max: '50%' };
  expect(await errorsOf(await entry('Is between two numbers').make(bounds), ['a'], [['9%'], ['51%']])).toEqual(['3 R']);
  expect(await errorsOf(await entry('Average is between two numbers').make(bounds), ['a'], [['9%'], ['51%']])).toEqual(
    [],
  );
  await expect(entry('Share of filled cells is at least').make({ column: 'a', percent: '90%' })).rejects.toThrow(
    'is no number',
  );
});

test.each([
  [['low', 'high'], 'high', ['low', 'high']],
  [['low', 'high'], 'low', ['low', 'high']],
  [['low', 'top'], 'top', ['low', 'top']],
  [['low', 'high', 'mid'], 'mid', ['mid', 'high']],
])('a saved rule on two columns, among %j and opened from %s, starts as %j', async (columns, column, expected) => {
  const saved = await savedRule('id', 'Ordered', { name: 'R', kind: 'condition', where: 'LOW <= HIGH' });
  expect(Object.values(firstAnswers(savedEntry(saved), columns, column))).toEqual(expected);
});

test.each([
  ['Has a length between two numbers', { min: '10', max: '9' }],
  ['Row count is between two numbers', { min: '10', max: '9' }],
  ['Is between two dates', { from: '2026-02-01', to: '2026-01-31' }],
])('%s refuses swapped bounds', async (title, answers) => {
  await expect(entry(title).make({ column: 'a', ...answers })).rejects.toThrow('is above the highest');
});
