import { expect, test } from 'vitest';
import { emptyFlow } from '../../flow/flow';
import { cellsOf, csv, flowHost } from '../../testing/runs';
import { draftEvaluation } from './analyse';
import { differences } from './differences';
import { effectInFlow } from './effect';
import { keyMatches } from './key-matches';

const { jobRunner, filesOf } = await flowHost();
const files = filesOf({
  'a.csv': csv('id,amount,name', '1,1.0,Ann', '2,5,Bo', '7,1,Gus', ',1,Nobody'),
  'b.csv': csv('id,amount,name', '3,3,Cy', '7,1,Gus', '8,1,Hal'),
  'old.csv': csv('no,amount,name', '1,1,Ann', '2,6,Bob', '3,3,Cy', '3,3,Cy', '9,9,Ida'),
});
const matching = { from: 'new', columns: ['id'], references: { node: 'old', columns: ['no'] } };
const [same, lookup] = [
  { name: 'SAME', kind: 'reconcile', ...matching },
  { name: 'LOOKUP', kind: 'lookup', ...matching },
];
const sources = [
  { name: 'new', kind: 'source', files: ['a.csv', 'b.csv'] },
  { name: 'old', kind: 'source', file: 'old.csv' },
];
const flow = { ...emptyFlow('Two'), nodes: [...sources, same, lookup] };
const evaluated = (work) => jobRunner.job('test', {}, (job) => work(draftEvaluation(flow, files, job), job));
const linesOf = (finding) =>
  evaluated(async (evaluation, job) =>
    (await cellsOf(await differences(finding, same, evaluation), job)).map((row) => Object.values(row).join()),
  );

test("a reconciliation's findings list their rows, and both values of a difference", async () => {
  expect(await linesOf('different')).toEqual([
    '3,a.csv,2,amount,5,6',
    '3,a.csv,2,name,Bo,Bob',
    '2,b.csv,3,The whole row,this one,2 rows',
  ]);
  expect(await linesOf('missing')).toEqual([
    '4,a.csv,7,1,Gus',
    '5,a.csv,,1,Nobody',
    '3,b.csv,7,1,Gus',
    '4,b.csv,8,1,Hal',
  ]);
  expect(await linesOf('extra')).toEqual(['6,9,9,Ida']);
});

test('a key that only the other side has fails no row, and the example names its file', async () => {
  const effect = await evaluated((evaluation) => effectInFlow(same, { limit: 4, withExample: true }, evaluation));
  expect(effect).toMatchObject({ passed: 1, failed: 6, example: { row: 3, file: 'a.csv' } });
});

test('a lookup that brings nothing yet has its matches counted', async () => {
  expect(await evaluated((evaluation) => keyMatches(lookup, 1, evaluation))).toEqual({
    matched: 3,
    unmatched: 3,
    empty: 1,
    repeated: 1,
    misses: [{ cells: ['7'], rows: 2 }],
    distinct: 2,
  });
});
