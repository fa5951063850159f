import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { rowsBehind } from './account-rows';
import { draftEvaluation, nodeNamed } from './analyse';
import { Listing } from './browse';

const { jobRunner, filesOf } = await flowHost();
const files = filesOf({ 'in.csv': csv('id,qty', '1,50', '2,1', '3,many', ',1', '5,7', '6,60', '7,2') });

const behind = (part, flow, given = files) =>
  jobRunner.job('rows', {}, async (job) => {
    const table = await rowsBehind(part, nodeNamed(flow, 'OUT'), draftEvaluation(flow, given, job));
    return (await (await Listing.of(table, {}, job)).page(0, 10)).map(({ cells }) => cells);
  });

test('the rows of every filter are listed in file order, without those that were rejected', async () => {
  const flow = flowOf(
    IN,
    { name: 'NN', kind: 'not-null', columns: ['id'] },
    { name: 'FEW', kind: 'filter', where: 'qty > 5' },
    { name: 'LOTS', kind: 'filter', where: 'qty < 40' },
    OUT,
  );
  expect(await behind('filtered', flow)).toEqual([
    ['2', 'LOTS', '1', '50'],
    ['3', 'FEW', '2', '1'],
    ['7', 'LOTS', '6', '60'],
    ['8', 'FEW', '7', '2'],
  ]);
});

test('a flow that filters nothing lists nothing', async () => {
  expect(await behind('filtered', flowOf(IN, OUT))).toEqual([]);
});

test('the rows that were read are those of every source, rejected or not, under the combined names', async () => {
  const flow = flowOf(
    { name: 'crm', kind: 'source', file: 'crm.csv' },
    { name: 'erp', kind: 'source', file: 'erp.csv' },
    { name: 'NN', kind: 'not-null', columns: ['no'] },
    { name: 'ALL', kind: 'combine', from: ['crm', 'NN'], renames: [{ from: 'NN', column: 'no', to: 'id' }] },
    OUT,
  );
  const given = filesOf({ 'crm.csv': csv('id', '1'), 'erp.csv': csv('plant,no', 'A,2', 'B,') });
  expect(await behind('read', flow, given)).toEqual([
    ['2', 'crm.csv', '1', null],
    ['2', 'erp.csv', '2', 'A'],
    ['3', 'erp.csv', null, 'B'],
  ]);
});
