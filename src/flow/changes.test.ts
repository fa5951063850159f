import { expect, test } from 'vitest';
import { rulesReport } from '../report/rules-report';
import { loadAsOf, periodsOf } from '../run/workspace/versions';
import { changesBetween, restored } from './changes';
import { removeNodes, renamed, setFields } from './edits';

const FLOW = {
  version: 1,
  name: 'People',
  nodes: [
    { name: 'people', kind: 'source', file: 'march.csv' },
    { name: 'HEIGHT', kind: 'range', from: 'people', column: 'h', max: 210 },
    { name: 'NN_VAT', kind: 'not-null', from: 'HEIGHT', columns: ['vat'] },
    { name: 'LAND', kind: 'one-of', from: 'NN_VAT', column: 'c', values: ['DE', 'FR'] },
    { name: 'OUT', kind: 'target', from: 'LAND' },
  ],
};
const set = (name, values, flow = FLOW) => setFields(flow, name, values);

test.each([
  [set('HEIGHT', { max: 200 }), ['HEIGHT: at most 200, was 210']],
  [set('HEIGHT', { min: 0 }), ['HEIGHT: at least 0, was not set']],
  [set('NN_VAT', { enabled: false }), ['NN_VAT switched off']],
  [set('LAND', { values: ['DE', 'IT'] }), [expect.stringMatching(/^LAND: .*, IT added; FR removed$/)]],
  [set('LAND', { accepted: [{ value: 'Secret' }] }), [expect.stringMatching(/^LAND: \D+, 1 entry added$/)]],
  [set('OUT', { from: 'HEIGHT' }), ['OUT now comes after HEIGHT']],
  [removeNodes(FLOW, ['NN_VAT']), ['NN_VAT removed']],
  [renamed(FLOW, 'HEIGHT', 'TALL'), ['HEIGHT renamed to TALL']],
  [set('people', { file: 'april.csv', position: { x: 1, y: 2 } }, set('HEIGHT', { enabled: true, flow: true })), []],
])('a change is told in words, %#', (after, words) => {
  expect(changesBetween(FLOW, after)).toEqual(words);
  expect(changesBetween(FLOW, restored(FLOW, after))).toEqual([]);
});

test('a restored version reads the files of today', () => {
  const today = set('people', { file: 'april.csv' });
  expect(restored(FLOW, set('HEIGHT', { max: 1 }, today))).toEqual(today);
});

test('rules that come back keep their number, and those in force are the last that loaded', () => {
  const stricter = set('HEIGHT', { max: 200, description: '<script>' });
  const runs = [
    { flow: FLOW },
    { flow: FLOW },
    { flow: stricter, status: 'error', by: 'Ann', why: 'Giants' },
    { flow: stricter, undone: true },
    { flow: stricter },
    { flow: FLOW },
  ].map((run, i) => ({ session: i + 1, startedAt: 10 * (i + 1), status: 'done', counts: {}, ...run }));
  const periods = periodsOf(runs.toReversed());
  expect(periods.map(({ version, runs: own }) => `${version}: ${own.length}`)).toEqual(['1: 2', '2: 3', '1: 1']);
  expect([9, 45, 50].map((time) => loadAsOf(runs, time)?.session)).toEqual([undefined, 2, 5]);
  const report = rulesReport(runs[4], periods, '1 Jan 1970');
  expect(report).toMatch(/It had version 2.*At most: 200.*HEIGHT: at most 200, was 210.*Ann.*Giants.*not a sign-in/s);
  expect(report).not.toMatch(/<script|was 200/);
});
