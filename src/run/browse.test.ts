import { expect, test } from 'vitest';
import { csv, flowHost, flowOf, IN, OUT } from '../testing/runs';
import { Listing } from './browse';
import { evaluateFlow } from './outcome';

const host = await flowHost();

test.each([
  [['1,Ann,-5', '2,Bob,x'], 0],
  [['1,Ann,-5', ',=Bob,x'], 0],
  [['1,@Ann,=1+1', ',=Bob,x', '3,Cy,+x'], 2],
])('of %j, %i rows that reach the target would run as formulas', async (lines, count) => {
  const flow = flowOf(IN, { name: 'NN', kind: 'not-null', columns: ['id'] }, OUT);
  const found = await host.workbench.job('run', {}, async (job) => {
    const { outputs } = await evaluateFlow(flow, host.filesOf({ 'in.csv': csv('id,name,note', ...lines) }), 1, job);
    return (await Listing.of(outputs[0].table, {}, job)).formulaRows();
  });
  expect(found).toBe(count);
});
