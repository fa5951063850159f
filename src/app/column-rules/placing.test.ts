import { expect, test } from 'vitest';
import { emptyFlow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { flowProblems } from '../../flow/problems';
import type { FlowNode } from '../../nodes/kind';
import { takingColumn, twinOf, usualSlot, withRule, withTarget } from './placing';

const SOURCE = { name: 'people', kind: 'source', file: 'people.csv' };
const FILLED = { name: 'NN_ID', kind: 'not-null', columns: ['ID'] };
const flowOf = (...nodes: FlowNode[]) => ({ ...emptyFlow('People'), nodes: [SOURCE, ...nodes] });
const add = (flow = flowOf(), rule: FlowNode = FILLED) =>
  withTarget(withRule(flow, rule, usualSlot(new Graph(flow), SOURCE)).flow, rule.name);
const wires = ({ nodes }: { nodes: FlowNode[] }) => nodes.map(({ from, name }) => `${String(from ?? '')}>${name}`);

test('the first rule, finished or not, brings a target, and the next joins its checkpoint', () => {
  expect(wires(add(flowOf(), { ...FILLED, columns: [] }))).toEqual(['>people', 'people>NN_ID', 'NN_ID>PEOPLE']);
  expect(flowProblems(add())).toEqual([]);
  expect(wires(add(add()))).toEqual(['>people', 'people>NN_ID', 'NN_ID_2>PEOPLE', 'NN_ID>NN_ID_2']);
});

test('a rule goes behind the steps that precede the checkpoint, and before a branch', () => {
  const filter = { name: 'F', kind: 'filter', from: 'people' };
  expect(usualSlot(new Graph(flowOf(filter, { ...FILLED, from: 'F' })), SOURCE)).toEqual({ from: 'NN_ID', to: [] });
  const branched = flowOf(filter, { ...FILLED, from: 'people' });
  expect(usualSlot(new Graph(branched), SOURCE)).toEqual({ from: 'people', to: ['F', 'NN_ID'] });
});

test('a twin may differ in its name and message, and not in what it tests', () => {
  const graph = new Graph(add(flowOf(), { ...FILLED, name: 'MINE', message: 'No ID' }));
  expect(twinOf(graph, SOURCE, FILLED)?.name).toBe('MINE');
  expect(twinOf(graph, SOURCE, { ...FILLED, columns: ['NAME'] })).toBeUndefined();
});

test('a rule takes a column only where it has room', () => {
  expect(takingColumn(FILLED, 'NAME')).toEqual({ columns: ['ID', 'NAME'] });
  expect(takingColumn(FILLED, 'id')).toBeUndefined();
  expect(takingColumn({ name: 'R', kind: 'range' }, 'AGE')).toEqual({ column: 'AGE' });
  expect(takingColumn({ name: 'R', kind: 'range', column: 'ID' }, 'AGE')).toBeUndefined();
  expect(takingColumn({ name: 'K', kind: 'foreign-key', columns: ['ID'] }, 'AGE')).toBeUndefined();
});
