import fc from 'fast-check';
import { expect, test } from 'vitest';
import { testTable } from '../../testing/expressions';
import { testHost } from '../../testing/host';
import { answersOf } from './answers';
import { DATE, NUMBER } from './definitions/values';

const { db } = await testHost();
const sample = (pattern) => fc.sample(fc.stringMatching(pattern), { seed: 6, numRuns: 1500 });

async function cleansed(service, parameters, values) {
  const [[{ name: input }], [{ name: output }]] = [service.inputColumns, service.outputColumns];
  const rows = values.map((value) => ({ [input]: value }));
  return (await answersOf(service, parameters, rows, db)).map((answer) => answer[output]);
}

/** What a condition makes of each value, and '' where that is nothing. */
async function computed(expression, values, settings) {
  const found = await (await testTable(db, { v: values }, settings)).values(expression);
  expect(found.filter((value) => value && !value.startsWith('?')).length).toBeGreaterThan(100);
  return found.map((value) => (value && !value.startsWith('?') ? value : ''));
}

test.each(['.', ','])('a number with the mark "%s" is what conditions take it for', async (mark) => {
  const values = sample(/^[ +-]?\d{0,3}([,. ']\d{3}){0,2}([.,]\d{0,4})?(e-?\d)?$/);
  const numbers = await cleansed(NUMBER, { decimal_mark: mark }, values);
  expect(numbers.map((number) => number.replace(/\.0*$|(?<=\.\d*[1-9])0+$/, ''))).toEqual(
    await computed('v + 0', values, { types: { v: 'number' }, decimalMark: mark }),
  );
});

const DATES = sample(
  /^([0-3]?\d[/.-]([01]?\d|Feb|dec)[/.-](19|20)?\d\d|20\d\d-[01]\d-[0-3]\d)( [0-2]?\d:[0-5]\d(:[0-5]\d(\.\d{1,3})?)?( PM|Z|\+0\d:30|-0\d)?)?$/,
);

test('a date is what conditions take it for, and is written as TO_CHAR writes it', async () => {
  const format = 'Dy DD-MON-YYYY HH:MI:SS.FF3 A.M.';
  // These settle the order, and leave the column to read every spelling.
  const values = [...DATES, ...Array(1500).fill('31/12/2024')];
  expect(await cleansed(DATE, { order: 'dmy', format }, values)).toEqual(
    await computed(`TO_CHAR(v, '${format}')`, values),
  );
});
