import { expect, test } from 'vitest';
import { flowOf, IN, OUT } from '../testing/runs';
import { exceptionRows } from './exception-rows';
import { Graph } from './graph';

const PK = { name: 'PK', kind: 'unique-key', columns: ['id'], primary: true };
const H = { name: 'H', kind: 'range', column: 'height', max: 200 };

function rowsFor(rules, id, blamed) {
  const graph = new Graph(flowOf({ ...IN, fileColumn: 'file' }, ...rules, OUT));
  const all = { id, name: 'Ann', height: '231', file: 'may.csv', derived: 'later' };
  const cells = Object.entries(all).map(([name, text]) => ({ name, text, isBlamed: name === blamed }));
  const seen = ['id', 'name', 'height', 'file'];
  return exceptionRows({ cells }, { graph, rule: graph.find('H'), target: graph.find('OUT'), seen });
}

test('a record is picked out by its key and the offending cells', () => {
  expect(rowsFor([PK, H], '7', 'height')).toEqual({ record: { id: '7', height: '231' }, value: { height: '231' } });
});

test.each([
  ['no key', [H], '7', 'height'],
  ['an empty key', [PK, H], '', 'height'],
  ['a key at fault', [PK, H], '7', 'id'],
])('with %s, by all that the rule sees but the name of the file', (_, rules, id, blamed) => {
  expect(rowsFor(rules, id, blamed).record).toEqual({ id, name: 'Ann', height: '231' });
});
