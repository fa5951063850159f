import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { draftEvaluation } from './analyse';
import { effectInFlow, tryRules } from './effect';

const { jobRunner, filesOf } = await flowHost();
const files = filesOf({
  'in.csv': csv('id,height,kind', '1,999,a', '1,999,a', '3,tall,a', ',,a', '5,180,a', '6,999,b'),
});
const evaluated = (flow, work) => jobRunner.job('effect', {}, (job) => work(draftEvaluation(flow, files, job)));
const effectOf = (rule, window = { limit: 9 }) => {
  const flow = flowOf(IN, { name: 'NN', kind: 'not-null', columns: ['id'] }, { name: 'R', ...rule }, OUT);
  return evaluated(flow, (evaluation) => effectInFlow(flow.nodes[2], window, evaluation));
};

test("a condition's counts are of rows, with the commonest failing values first", async () => {
  expect(
    await effectOf({ kind: 'condition', where: 'height <= 200', onlyWhen: "kind = 'a'", message: '${id}' }),
  ).toEqual({
    passed: 2,
    failed: 3,
    unknown: 1,
    distinct: 2,
    values: [
      {
        columns: ['height'],
        cells: ['999'],
        rows: 2,
        message: 'height must be at most 200, but is "999" (only when kind is "a")',
        reason: 'Over 200',
      },
      {
        columns: ['height'],
        cells: ['tall'],
        rows: 1,
        message: expect.stringContaining('not a number'),
        reason: 'Not a number',
      },
    ],
  });
});

test('failing values can be searched, and are counted beyond the limit', async () => {
  const rule = { kind: 'range', column: 'height', max: 200 };
  expect(await effectOf(rule, { limit: 1 })).toMatchObject({ distinct: 2, values: [{ cells: ['999'], rows: 3 }] });
  expect(await effectOf(rule, { limit: 9, search: 'AL' })).toMatchObject({
    distinct: 1,
    values: [{ cells: ['tall'] }],
  });
});

test('a row that fails a rule twice counts once', async () => {
  expect(await effectOf({ kind: 'not-null', columns: ['id', 'height'] })).toMatchObject({
    passed: 5,
    failed: 1,
    distinct: 2,
  });
});

test.each([
  [{ kind: 'unique-key' }, { passed: 3, failed: 2, unknown: 1 }],
  [
    { kind: 'unique-key', primary: true },
    { passed: 3, failed: 3, unknown: 0 },
  ],
  [
    { kind: 'foreign-key', references: { node: 'IN', columns: ['id'] } },
    { passed: 5, failed: 0, unknown: 1 },
  ],
])('an empty key is no pass under %j', async (rule, counts) => {
  expect(await effectOf({ ...rule, columns: ['id'] })).toMatchObject(counts);
});

test('rules can be tried before they are in the flow', async () => {
  const flow = flowOf(IN);
  const rules = [
    { name: 'A', kind: 'unique-key', columns: ['id'] },
    { name: 'B', kind: 'range', column: 'height' },
  ];
  expect(await evaluated(flow, (evaluation) => tryRules(rules, flow.nodes[0], { limit: 0 }, evaluation))).toMatchObject(
    [{ failed: 2 }, { cause: 'It has no bounds.' }],
  );
});

test.each([
  [{ kind: 'range', column: 'height', min: 190, max: 200 }, ['Over 200', 'Under 190', 'Not a number']],
  [{ kind: 'condition', rejectWhere: 'height >= 999', unknown: 'reject' }, ['999 or more', 'Empty', 'Not a number']],
  [{ kind: 'condition', where: "id < 6 AND kind = 'a'" }, ['id is at least 6']],
  [{ kind: 'condition', where: 'LENGTH(height) <= 3' }, ['Too long']],
  [{ kind: 'one-of', column: 'kind', values: ['a'] }, ['Not in the list']],
  [{ kind: 'unique-key', columns: ['id'], primary: true }, ['Repeated', 'Empty']],
  [{ kind: 'foreign-key', columns: ['kind'], references: { node: 'IN', columns: ['id'] } }, ['Not in IN', 'Not in IN']],
])('the failing values of %j say why', async (rule, reasons) => {
  expect((await effectOf(rule)).values.map(({ reason }) => reason)).toEqual(reasons);
});

test("the example is the first row that really fails, with the rule's own message", async () => {
  const rule = { kind: 'range', column: 'height', max: 200, onlyWhen: "kind = 'b'", message: '${id} is ${height}' };
  expect((await effectOf(rule, { limit: 1, withExample: true })).example).toEqual({ row: 7, message: '6 is 999' });
});
