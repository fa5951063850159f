import { expect, test } from 'vitest';
import { copiedText, duplicated, pasted } from './copies';
import { addNode, removeNodes, renamed, rewired } from './edits';
import { emptyFlow } from './flow';
import { Graph } from './graph';
import { moveInto, wireProblem, withCombine } from './wiring';

const flow = {
  ...emptyFlow('Two'),
  nodes: [
    { name: 'a', kind: 'source' },
    { name: 'b', kind: 'source' },
    { name: 'NN', kind: 'not-null', from: 'b' },
    { name: 'ALL', kind: 'combine', from: ['a', 'NN'], renames: [{ from: 'NN', column: 'x', to: 'y' }] },
    { name: 'OUT', kind: 'target', from: 'ALL' },
  ],
};
const at = (edited, name = 'ALL') => new Graph(edited).find(name);
const wired = (from, renamedInput) => ({ from, renames: renamedInput ? [{ from: renamedInput }] : [] });
const withFilter = addNode(flow, { name: 'F', kind: 'filter' });

test.each([
  ['a node put on one wire', moveInto(withFilter, ['F'], { from: 'NN', to: ['ALL'] }), wired(['a', 'F'], 'F')],
  ['a rule moved to the other wire', moveInto(flow, ['NN'], { from: 'a', to: ['ALL'] }), wired(['NN', 'b'], 'b')],
  ['a deleted rule', removeNodes(flow, ['NN']), wired(['a', 'b'], 'b')],
  ['a deleted table', removeNodes(flow, ['b', 'NN']), wired(['a'])],
  ['a new name', renamed(flow, 'NN', 'FULL'), wired(['a', 'FULL'], 'FULL')],
  ['a duplicated rule', duplicated(flow, ['NN']).flow, wired(['a', 'NN_2'], 'NN_2')],
  ['a third wire', rewired(withFilter, 'ALL', undefined, 'F'), wired(['a', 'NN', 'F'], 'NN')],
  ['a cut wire', rewired(flow, 'ALL', 'a', undefined), wired(['NN'], 'NN')],
])("after %s, a combine's other wires stay and its renames follow their table", (_, edited, expected) => {
  expect(at(edited)).toMatchObject(expected);
});

test('copies of a combine and its inputs are wired to each other', () => {
  const { flow: edited } = pasted(flow, copiedText(flow, ['a', 'b', 'NN', 'ALL', 'OUT']));
  expect(at(edited, 'ALL_2')).toMatchObject(wired(['a_2', 'NN_2'], 'NN_2'));
  expect(at(edited)).toEqual(at(flow));
});

test('a copy of a combine with its target reads the same tables', () => {
  expect(at(duplicated(flow, ['ALL', 'OUT']).flow, 'ALL_2')).toMatchObject(wired(['a', 'NN'], 'NN'));
});

test('a second table joins before the node that it was wired to', () => {
  const { flow: edited } = withCombine(flow, at(flow, 'NN'), 'a');
  expect([at(edited, 'ALL_2').from, at(edited, 'NN').from]).toEqual([['b', 'a'], 'ALL_2']);
});

test('a typed table takes no wire', () => {
  const graph = new Graph(addNode(flow, { name: 'MAP', kind: 'table' }));
  expect(wireProblem(graph, at(flow, 'a'), graph.find('MAP')).cause).toBe('The rows of MAP are its own.');
});
