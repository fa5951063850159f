import { expect, test } from 'vitest';
import { lastResult, whenText } from './last-result';

const words = (status, ...targets) =>
  lastResult({ status, summary: { targets: Object.fromEntries(targets.entries()) } }).map(({ text }) => text);

test('the last result adds up all targets', () => {
  const clean = { passed: 1000, rejected: 0, violations: {} };
  expect(words('done', clean, clean)).toEqual(['2,000 loaded', 'No errors']);
  expect(words('warning', clean, { passed: 1, rejected: 2, violations: { A: 3 } })).toEqual([
    '1,001 loaded',
    '2 rejected',
  ]);
  expect(words('warning', { ...clean, violations: { A: 3, B: 1 } })).toEqual(['1,000 loaded', '4 warnings']);
});

test('a run that changed no target does not claim a load', () => {
  expect(words('error', { passed: 5, rejected: 9, violations: {} })).toEqual(['Run failed']);
});

test('times go by the calendar', () => {
  const now = new Date(2025, 0, 1, 0, 30);
  expect(whenText(new Date(2025, 0, 1, 0, 5).getTime(), now)).toBe('Today, 00:05');
  expect(whenText(new Date(2024, 11, 31, 23, 50).getTime(), now)).toBe('Yesterday, 23:50');
  expect(whenText(new Date(2024, 11, 18).getTime(), now)).toBe('18 Dec 2024');
});
