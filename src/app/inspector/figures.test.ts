import { expect, test } from 'vitest';
import { resultOf } from './figures';

function shown(node, counts) {
  const all = { isApplied: true, in: 10, rejected: 0, violations: 0, unknown: 0, filtered: 0, changed: 0, ...counts };
  const { scope, figures, verdict } = resultOf({ name: 'N', ...node }, { counts: { N: all }, accounts: {} });
  return [scope, ...figures.map(({ count, label }) => `${count} ${label}`), ...(verdict ? [verdict.label] : [])].join(
    ', ',
  );
}

test.each([
  [{ kind: 'filter' }, { violations: 1, filtered: 4 }, '10 rows, 5 Pass, 1 Fail, 4 Filtered'],
  [{ kind: 'table-check' }, { violations: 1 }, '10 rows, The table fails this check'],
])('the figures of %j add up to what was counted', (node, counts, expected) => {
  expect(shown(node, counts)).toBe(expected);
});
