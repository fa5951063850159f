import { expect, test } from 'vitest';
import { trendsOf } from './trend';

const summary = (session, targets) => ({
  session,
  ranAt: `2026-01-0${session} 09:00:00`,
  targets: Object.fromEntries(Object.entries(targets).map(([name, violations]) => [name, { violations }])),
});

test('a rule counts zero where it was not broken, and nothing where its target was not run', () => {
  const trends = trendsOf([
    summary(3, { A: { NN: 1, constructor: 4 }, B: {} }),
    summary(1, { A: { NN: 5, NEVER: 0 } }),
    summary(2, { A: {}, B: { NN: 2 } }),
  ]);
  expect(
    trends.map(({ target, rule, points }) => [target, rule, points.map((p) => `${p.session}:${p.errors}`).join(' ')]),
  ).toEqual([
    ['A', 'constructor', '1:0 2:0 3:4'],
    ['A', 'NN', '1:5 2:0 3:1'],
    ['B', 'NN', '2:2 3:0'],
  ]);
});

test('a rule that was off has no point', () => {
  const [{ points }] = trendsOf([summary(1, { A: { NN: 5 } }), { ...summary(2, { A: {} }), active: ['A'] }]);
  expect(points.map(({ session }) => session)).toEqual([1]);
});
