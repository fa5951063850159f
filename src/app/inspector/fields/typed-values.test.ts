import { expect, test } from 'vitest';
import { boundFrom, cellLines, limitFrom, listFrom, moved, splitList } from './typed-values';

test('a bound becomes a number only where no digit is lost', () => {
  const typed = [' 200 ', '-1.5', '1.', '0.12345678901234567891', '2020-12-31', 'Infinity', ' '];
  expect(typed.map(boundFrom)).toEqual([
    200,
    -1.5,
    '1.',
    '0.12345678901234567891',
    '2020-12-31',
    'Infinity',
    undefined,
  ]);
});

test('a limit is a count, with or without grouping, or else stays text', () => {
  expect(['0', '1,000', '0,500', '5%', ''].map(limitFrom)).toEqual([0, 1000, '0,500', '5%', undefined]);
});

test('a pasted list loses empty lines, copies and stray spaces, but not spaces that were meant', () => {
  expect(listFrom(cellLines('DE \n\nFR\tNL\nDE\n x'), [' x'])).toEqual(['DE', 'FR', 'NL', ' x']);
});

test('quotes around a pasted cell go, and a separator inside them stays', () => {
  expect(cellLines('"5"" nail"\tscrew\r\nKorea, South')).toBe('5" nail\nscrew\nKorea, South');
  expect(listFrom(splitList('DE, "Korea, South", FR'), [])).toEqual(['DE', 'Korea, South', 'FR']);
});

test('an item moves up or down', () => {
  expect([moved(['a', 'b', 'c'], 0, 1), moved(['a', 'b', 'c'], 2, 1)]).toEqual([
    ['b', 'a', 'c'],
    ['a', 'c', 'b'],
  ]);
});
