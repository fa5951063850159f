import { expect, test } from 'vitest';
import { setFields } from '../../flow/edits';
import { Graph } from '../../flow/graph';
import { flowProblems } from '../../flow/problems';
import { sketch } from '../../testing/sketch';
import { cardCaption, checkpointCaption, errorTableCaption, rowsOnWire, ruleCaption } from './captions';

const account = { passed: 1200, rejected: 3, violations: 3 };
const run = { status: 'warning', problems: [], summary: { targets: { t: { ...account, violations: { r: 3 } } } } };

function factsOf({ rule = {}, target = {}, accounts = { t: account }, ...rest }) {
  const flow = setFields(
    setFields(setFields(sketch('s>r>t'), 's', { file: 'in.csv' }), 'r', { columns: ['ID'], ...rule }),
    't',
    target,
  );
  const analysis = { counts: { r: { violations: 3, rejected: 3 } }, accounts, columns: {} };
  return {
    graph: new Graph(flow),
    flowProblems: flowProblems(flow),
    dataProblems: [],
    analysis,
    stale: false,
    ...rest,
  };
}

test.each([
  [{}, '1,200 would load', '3 would fail'],
  [{ run }, '1,200 loaded', '3 rejected'],
  [{ run, stale: true }, '1,200 would load', '3 would fail'],
  [{ run, stale: true, accounts: {} }, 'Out of date', 'Out of date'],
  [{ waiting: ['t'], accounts: {} }, 'Not run yet', 'Not run yet'],
  [{ run: { ...run, status: 'error' } }, 'Not loaded', '3 rejected'],
  [{ run: { ...run, undone: true } }, 'Load undone', '3 rejected'],
  [{ rule: { columns: [] } }, '1,200 would pass', '3 would fail'],
  [{ target: { maxErrors: 2 } }, '1,200 would pass', '3 would fail'],
])('a target claims only what is true, case %#', (state, target, errors) => {
  const facts = factsOf(state);
  expect(cardCaption(facts.graph.find('t'), facts).text).toBe(target);
  expect(errorTableCaption('t', facts).text).toBe(errors);
});

test.each([
  [{}, { text: '3', tone: 'rejected' }],
  [{ rule: { severity: 'warn' } }, { text: '3', tone: 'warned' }],
  [{ rule: { enabled: false } }, { text: 'Off' }],
  [{ rule: { columns: [] } }, { text: 'To set up', tone: 'unknown' }],
  [{ rule: { from: undefined } }, { text: 'Not wired', tone: 'unknown' }],
  [{ dataProblems: [{ node: 'r', field: 'columns' }] }, { text: 'Problem', tone: 'rejected' }],
])('a rule with %j', (state, caption) => {
  const facts = factsOf(state);
  expect(ruleCaption(facts.graph.find('r'), facts)).toMatchObject(caption);
});

test.each([
  [[], 'No errors'],
  [[{ node: 't' }], 'No errors'],
  [[{ node: 'r' }], 'No count for 1 rule'],
])('a checkpoint that rejects nothing, with the problems %j, says %s', (problems, text) => {
  const analysis = { counts: { r: { violations: 0, rejected: 0 } }, problems };
  expect(checkpointCaption(['r'], factsOf({ analysis }))).toBe(text);
});

test('the wire to a call that publishes carries results, and so has no count of rows', () => {
  const { flow } = factsOf({}).graph;
  const graph = new Graph({ ...flow, nodes: [...flow.nodes, { name: 'g', kind: 'govern-call', from: 't' }] });
  const facts = { graph, analysis: { counts: { t: { in: 5, out: 5 } } } };
  expect([rowsOnWire('r', 't', facts), rowsOnWire('t', 'g', facts)]).toEqual([5, undefined]);
});
