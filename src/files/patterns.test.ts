import { expect, test } from 'vitest';
import { isMatch, MOST_FILES, namesFor } from './patterns';

test.each([
  ['orders/JAN.CSV', './orders/*.csv', true],
  ['a.b.csv', '*.*.csv', true],
  ['a.csv', 'a*a.csv', false],
  ['orders/old/jan.csv', 'orders/*.csv', false],
  ['~$jan.xlsx', '*.xlsx', false],
  ['._jan.csv', '*.csv', false],
  ['jan[1].csv', 'jan[1]*', true],
])('%s fits %s: %s', (path, pattern, fits) => expect(isMatch(path, pattern)).toBe(fits));

test('each file comes once, in the order of the patterns and then of the names', async () => {
  expect(await namesFor(['./c', '*'], () => ['b', 'c', 'a'])).toEqual(['c', 'a', 'b']);
});

test('more files than the limit are refused', async () => {
  const many = (count) => namesFor(['*'], () => Array.from({ length: count }, (_, i) => `${i}.csv`));
  expect(await many(MOST_FILES)).toHaveLength(MOST_FILES);
  await expect(many(MOST_FILES + 1)).rejects.toThrow('more than 5,000 files');
});
