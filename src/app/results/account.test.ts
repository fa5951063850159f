import { expect, test } from 'vitest';
import { passedShare, termsOf } from './account';

const account = (counts) => ({ read: 0, recycled: 0, added: 0, passed: 0, rejected: 0, filtered: 0, ...counts });
const said = (counts, outcome) =>
  termsOf(account(counts), outcome)
    .map(({ sign = '', count, words }) => `${sign} ${count} ${words}`.trim())
    .join(' ');

test('only the terms that apply are said', () => {
  expect(said({ read: 4, passed: 4 }, 'loaded')).toBe('4 read = 4 loaded + 0 rejected');
  expect(said({ read: 4, recycled: 2, rejected: 5, filtered: 1 }, 'forecast')).toBe(
    '4 read + 2 recycled = 0 would load + 5 would be rejected + 1 would be filtered out',
  );
  expect(said({ read: 4, passed: 4 }, 'doubtful')).toBe('4 read = 4 would pass + 0 would be rejected');
  expect(said({ read: 4, passed: 1, rejected: 3 }, 'stopped')).toBe('4 read = 1 passed, not loaded + 3 rejected');
});

test('a share is rounded down, as on the scorecard', () => {
  expect(passedShare(account({ passed: 207, rejected: 3 }))).toBe('98.5%');
});

test('one row in a million keeps a share from reading as all or nothing', () => {
  expect(passedShare(account({ passed: 999_999, rejected: 1 }))).toBe('99.9%');
  expect(passedShare(account({ passed: 1, rejected: 999_999 }))).toBe('0.1%');
  expect(passedShare(account({ passed: 7 }))).toBe('100%');
});
