import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../../testing/runs';
import { evaluateFlow } from '../outcome';
import { Listing } from './browse';

const host = await flowHost();

test.each([
  [['1,Ann,-5', '2,Bob,x'], 0],
  [['1,Ann,-5', ',=Bob,x'], 0],
  [['1,@Ann,=1+1', ',=Bob,x', '3,Cy,+x'], 2],
])('of %j, %i rows that reach the target would run as formulas', async (lines, count) => {
  const flow = flowOf(IN, { name: 'NN', kind: 'not-null', columns: ['id'] }, OUT);
  const found = await host.jobRunner.job('run', {}, async (job) => {
    const { outputs } = await evaluateFlow(flow, host.filesOf({ 'in.csv': csv('id,name,note', ...lines) }), 1, job);
    return (await Listing.of(outputs[0].table, {}, job)).formulaRows();
  });
  expect(found).toBe(count);
});

test.each([
  [{ sort: { column: 0, descending: false } }, ['-1%', '9%', '12.5%', '100%']],
  [{ sort: { column: 1, descending: false } }, ['100%', '12.5%', '-1%', '9%']],
  [{ search: 'ΒΌΛΟΣ' }, ['12.5%']],
])('the view %j shows %j', async (view, expected) => {
  const text = csv('share,amount,city', '12.5%,$2.00-,Βόλος', '100%,$10.00-,', '9%,"$1,000.00",', '-1%,$9.00,');
  const rows = await host.jobRunner.job('run', {}, async (job) => {
    const { outputs } = await evaluateFlow(flowOf(IN, OUT), host.filesOf({ 'in.csv': text }), 1, job);
    return (await Listing.of(outputs[0].table, view, job)).page(0, 10);
  });
  expect(rows.map(({ cells }) => cells[0])).toEqual(expected);
});
