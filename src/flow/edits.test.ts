import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyFlow, pathsOf, sketch } from '../testing/sketch';
import { freshName, removeNodes, renamed } from './edits';

const referenceOf = (flow) => flow.nodes.find(({ name }) => name === 'k').references;

test('a fresh name differs from every other by more than case', () => {
  expect(freshName(sketch('s>r>r_2'), 'R')).toBe('R_3');
  expect(freshName(sketch('s'), 'R')).toBe('R');
});

test('wires and references follow a rename', () => {
  const flow = renamed(sketch('s>k@s>t'), 's', 'people');
  expect(pathsOf(flow)).toEqual(['people>k>t']);
  expect(referenceOf(flow)).toEqual({ node: 'people', columns: ['ID'] });
});

test('deleting closes the gap on every branch', () => {
  expect(pathsOf(removeNodes(sketch('s>r1>r2>t1', 'r2>t2'), ['r1', 'r2']))).toEqual(['s>t1', 's>t2']);
});

test('a reference moves back along a path, but not from a target or a source', () => {
  expect(referenceOf(removeNodes(sketch('s1>r>t1', 's2>k@r'), ['r'])).node).toBe('s1');
  expect(referenceOf(removeNodes(sketch('s1>t1', 's2>k@t1'), ['t1']))).toBeUndefined();
  expect(referenceOf(removeNodes(sketch('s1', 's2>k@s1'), ['s1']))).toBeUndefined();
});

test('no wire leads to a deleted node', () => {
  const cases = anyFlow.chain((flow) => fc.tuple(fc.constant(flow), fc.subarray(flow.nodes.map(({ name }) => name))));
  fc.assert(
    fc.property(cases, ([flow, names]) => {
      const { nodes } = removeNodes(flow, names);
      expect(nodes).toHaveLength(flow.nodes.length - names.length);
      expect(nodes.filter(({ from }) => names.includes(from))).toEqual([]);
    }),
    { seed: 1 },
  );
});
