import { expect, test } from 'vitest';
import { filledShare, repeatsInWords } from './words';

test.each([
  [4806, 14, '99.7%'],
  [5, 0, '100%'],
  [999_999, 1, '>99.9%'],
  [1, 999_999, '<0.1%'],
  [0, 0, '0%'],
])('%i filled and %i empty are %s', (filled, empty, share) => {
  expect(filledShare({ filled, empty })).toBe(share);
});

test('values are said to appear twice only where all of them do', () => {
  expect(repeatsInWords({ values: 18, rows: 36 })).toBe('18 appear twice');
  expect(repeatsInWords({ values: 18, rows: 37 })).toBe('18 repeat');
});
