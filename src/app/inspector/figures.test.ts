import { expect, test } from 'vitest';
import { resultOf } from './figures';

function shown(node, counts) {
  const all = { in: 10, rejected: 0, violations: 0, unknown: 0, filtered: 0, changed: 0, ...counts };
  const { scope, figures, verdict } = resultOf({ name: 'N', ...node }, { counts: { N: all }, accounts: {} });
  return [scope, ...figures.map(({ count, label }) => `${count} ${label}`), ...(verdict ? [verdict.label] : [])].join(
    ', ',
  );
}

test.each([
  [{ kind: 'range' }, { violations: 2, unknown: 1 }, '10 rows, 7 Pass, 2 Fail, 1 Unknown (empty)'],
  [{ kind: 'range', severity: 'warn' }, { violations: 2 }, '10 rows, 8 Pass, 2 Warn, 0 Unknown (empty)'],
  [{ kind: 'not-null', columns: ['a', 'b', 'A'] }, { violations: 12 }, '20 cells, 8 Pass, 12 Fail, 0 Unknown (empty)'],
  [{ kind: 'unique-key', columns: ['a', 'b'] }, { violations: 2 }, '10 rows, 8 Pass, 2 Fail, 0 Unknown (empty)'],
  [{ kind: 'filter' }, { violations: 1, filtered: 4 }, '10 rows, 5 Pass, 1 Fail, 4 Filtered'],
  [{ kind: 'table-check' }, { violations: 1 }, '10 rows, The table fails this check'],
])('the figures of %j add up to what was counted', (node, counts, expected) => {
  expect(shown(node, counts)).toBe(expected);
});
