import { expect, test } from 'vitest';
import { renamed, setFields } from '../flow/edits';
import { sketch } from '../testing/sketch';
import { trendsOf } from './trend';

const run = (session, targets, rest) => ({
  summary: {
    session,
    ranAt: `2026-01-0${session} 09:00:00`,
    targets: Object.fromEntries(Object.entries(targets).map(([name, violations]) => [name, { violations }])),
  },
  ...rest,
});

const trends = (...runs) =>
  trendsOf(runs).map(({ target, rule, points }) => [
    target,
    rule,
    points.map((p) => `${p.session}:${p.errors}`).join(' '),
  ]);

test('a rule counts zero where it was not broken, and nothing where its target was not run', () => {
  expect(
    trends(
      run(3, { A: { NN: 1, constructor: 4 }, B: {} }),
      run(1, { A: { NN: 5, NEVER: 0 } }),
      run(2, { A: {}, B: { NN: 2 } }),
    ),
  ).toEqual([
    ['A', 'constructor', '1:0 2:0 3:4'],
    ['A', 'NN', '1:5 2:0 3:1'],
    ['B', 'NN', '2:2 3:0'],
  ]);
});

const flow = sketch('s>r>t');
const checked = { flow, counts: { r: { isApplied: true } } };

test('a run that did not check a rule gives it no point', () => {
  expect(
    trends(
      run(1, { t: {} }, { flow: sketch('s>t') }),
      run(2, { t: { r: 5 } }, checked),
      run(3, { t: {} }, { flow, counts: { r: { isApplied: false } } }),
      run(4, { t: {} }, checked),
    ),
  ).toEqual([['t', 'r', '2:5 4:0']]);
});

test('a renamed rule keeps its trend', () => {
  const later = run(2, { t: { FILLED: 2 } }, { flow: renamed(flow, 'r', 'FILLED') });
  expect(trends(run(1, { t: { r: 5 } }, checked), later)).toEqual([['t', 'FILLED', '1:5 2:2']]);
});

const delivered = (session, delivery, errors, rest = checked, status = 'warning') => ({
  summary: { session, status, targets: { t: { violations: { r: errors }, delivery } } },
  ...rest,
});

test('reruns are one point, and a stopped run is one only until the next', () => {
  const runs = [delivered(1, 1, 9), delivered(2, 1, 5), delivered(3, 3, 70, checked, 'error')];
  expect(trends(...runs)).toEqual([['t', 'r', '2:5 3:70']]);
  expect(trends(...runs, delivered(4, 4, 2))).toEqual([['t', 'r', '2:5 4:2']]);
});

test('a change of what a rule asks is marked, and one of its name or its owner is not', () => {
  const described = setFields(renamed(flow, 'r', 'FILLED'), 'FILLED', { owner: 'HR' });
  const changed = setFields(described, 'FILLED', { severity: 'warn' });
  const later = (session, state) => run(session, { t: { FILLED: 1 } }, { flow: state });
  const [{ points }] = trendsOf([delivered(1, 1, 9), later(2, described), later(3, changed)]);
  expect(points.map(({ changes }) => changes)).toEqual([undefined, undefined, 'changed FILLED']);
});
