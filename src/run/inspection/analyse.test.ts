import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { analyse, rowsLeaving } from './analyse';
import { Listing } from './browse';

const { jobRunner, filesOf } = await flowHost();
const files = filesOf({
  'in.csv': csv('id,height,born', '1,90,25/12/1990', ',1000,01/02/2001', '3,,13/01/1985', '4,tall,'),
});
const filled = { name: 'NN', kind: 'not-null', columns: ['id'] };
const rule = (where) => ({ name: 'H', kind: 'condition', where });
const analysed = (flow) =>
  jobRunner.job('analyse', {}, async (job) => ({ ...(await analyse(flow, files, job)), steps: job.trace.steps }));

test('a draft is counted as far as it works, and each problem is placed', async () => {
  const loose = { name: 'LOOSE', kind: 'not-null', from: undefined };
  const { problems, counts, columns, accounts } = await analysed(flowOf(IN, rule('heigth < 5'), filled, OUT, loose));
  expect(problems).toContainEqual(
    expect.objectContaining({
      node: 'H',
      field: 'where',
      span: { start: 0, end: 6 },
      missingColumn: { name: 'heigth', meant: 'height' },
    }),
  );
  expect(problems).toContainEqual(expect.objectContaining({ node: 'LOOSE', cause: 'No rows reach it.' }));
  expect(counts.NN).toMatchObject({ in: 4, out: 3, violations: 1 });
  expect(columns.H.in).toEqual(['id', 'height', 'born']);
  expect(accounts.OUT).toMatchObject({ read: 4, passed: 3, rejected: 1 });
});

test('an edit recomputes only the rule that changed, and frees what it replaced', async () => {
  const tableOf = ({ steps }, node) =>
    /CREATE TABLE (\S+)/.exec(steps.find((step) => step.node === node).statements.join())[1];
  const before = await analysed(flowOf(IN, filled, rule('height < 200'), OUT));
  const after = await analysed(flowOf(IN, filled, rule('height < 50'), OUT));
  expect(tableOf(after, 'NN')).toBe(tableOf(before, 'NN'));
  expect(after.counts.H).toMatchObject({ violations: 3, unknown: 1 });
  const again = await analysed(flowOf(IN, filled, rule('height < 200'), OUT));
  expect(tableOf(again, 'H')).not.toBe(tableOf(before, 'H'));
});

test('a cancelled job leaves the next one whole', async () => {
  const flow = flowOf(IN, rule('height < 91'), OUT);
  const cancelled = analysed(flow);
  jobRunner.cancel();
  const next = analysed(flow);
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
  expect((await next).accounts.OUT.passed).toBe(2);
});

test.each([
  [{ sort: { column: 2, descending: false } }, ['2', '3', '5', '4']],
  [{ sort: { column: 3, descending: true } }, ['3', '2', '4', '5']],
  [{ search: 'TAL' }, ['5']],
  [
    {
      filters: [
        { column: 1, test: 'filled' },
        { column: 3, test: 'contains', value: '19' },
      ],
    },
    ['2', '4'],
  ],
])('a grid narrows and sorts by type: %j', async (view, rowNumbers) => {
  await jobRunner.job('grid', {}, async (job) => {
    const listing = await Listing.of(await rowsLeaving(flowOf(IN), 'IN', files, job), view, job);
    expect(await listing.shape()).toMatchObject({ rows: rowNumbers.length, total: 4 });
    expect([...(await listing.page(0, 1)), ...(await listing.page(1, 9))].map(({ cells }) => cells[0])).toEqual(
      rowNumbers,
    );
  });
});
