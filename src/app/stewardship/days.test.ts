import { expect, test } from 'vitest';
import { lapseOf, signedBy } from './days';

test.each([
  [undefined, undefined],
  ['2027-04-02', undefined],
  ['2027-04-01', 'Lapses in 31 days'],
  ['2027-03-01', 'Lapses tonight'],
  ['2027-02-28', 'Lapsed'],
])('on 1 March, an exception until %s', (until, words) => {
  expect(lapseOf({ row: { id: 7 }, reason: 'Known', until }, '2027-03-01')?.words).toBe(words);
});

test('a time that was written by hand is shown as it is', () => {
  expect(signedBy({ by: 'Ann', at: '2027-01-04 23:59:00' })).toBe('Ann, 4 Jan 2027');
  expect(signedBy({ at: 'last spring' })).toBe('last spring');
});
