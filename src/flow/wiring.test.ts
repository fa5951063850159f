import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyFlow, pathsOf, sketch } from '../testing/sketch';
import { Graph } from './graph';
import { expectedSlot, moveInto, possibleInputs, rewiringProblem, slotAfter, slotBefore, wireProblem } from './wiring';

test.each([
  ['r1', 's', 's is a source'],
  ['t1', 'k', 't1 is a target'],
  ['r2', 'r1', 'a loop'],
  ['r1', 'r1', 'a loop'],
  ['k', 'r2', 'k would look its key up'],
  ['f', 'r1', 'k would look its key up'],
  ['f', 't1', 'k would look its key up'],
])('a wire from %s to %s is refused', (from, to, cause) => {
  const graph = new Graph(sketch('s>r1>r2>t1', 's>k@t1>f'));
  expect(wireProblem(graph, graph.find(from), graph.find(to))?.cause).toContain(cause);
});

test('the possible inputs are those that are not refused', () => {
  expect(possibleInputs(sketch('s>r1>r2>t1', 's>k@t1>f', 's2'), 'r2')).toEqual(['s', 'r1', 's2']);
});

test.each([
  [['s>r>t'], 'constraint', undefined, { from: 'r', to: ['t'] }],
  [['s>r>t'], 'constraint', 't', { from: 'r', to: ['t'] }],
  [['s>r>t'], 'step', 's', { from: 's', to: ['r'] }],
  [['s2', 's>k@s2'], 'constraint', undefined, { from: 'k', to: [] }],
  [['s>r1>r2'], 'target', 'r1', { from: 'r2', to: [] }],
  [['s>r1>r2>t'], 'target', 'r1', { from: 'r1', to: [] }],
  [['s>r>t'], 'target', 't', { from: 'r', to: [] }],
  [['r>t'], 'source', undefined, { to: ['r'] }],
])('in %j a new %s, with %s selected, goes where expected', (paths, role, selected, slot) => {
  const graph = new Graph(sketch(...paths));
  expect(expectedSlot(graph, role, graph.find(selected))).toEqual(slot);
});

test('a rule that is added at the source goes after its corrections', () => {
  const flow = sketch('s>r1>r2>t');
  const nodes = flow.nodes.map((node) => (node.name === 'r1' ? { ...node, kind: 'correction' } : node));
  const graph = new Graph({ ...flow, nodes });
  expect(expectedSlot(graph, 'constraint', graph.find('s'))).toEqual({ from: 'r1', to: ['r2'] });
});

test('a moved node leaves a whole path behind', () => {
  const flow = sketch('s>r1>r2>r3>t');
  expect(pathsOf(moveInto(flow, ['r3'], { from: 's', to: ['r1'] }))).toEqual(['s>r3>r1>r2>t']);
  expect(pathsOf(moveInto(flow, ['r1', 'r3'], { from: 'r3', to: ['t'] }))).toEqual(['s>r2>r1>r3>t']);
  expect(pathsOf(moveInto(flow, ['r2', 'r3'], { from: 'r1', to: ['r2'] }))).toEqual(['s>r1>r2>r3>t']);
  expect(pathsOf(moveInto(flow, ['r2'], { to: [] }))).toEqual(['r2', 's>r1>r3>t']);
});

test('a key cannot be moved ahead of the node that it looks in', () => {
  const flow = sketch('s>r>k@r>t');
  expect(rewiringProblem(flow, moveInto(flow, ['k'], { from: 's', to: ['r'] }))?.cause).toContain('k would look');
  expect(rewiringProblem(flow, flow)).toBeUndefined();
});

test('no move makes a loop', () => {
  fc.assert(
    fc.property(anyFlow, fc.nat(), fc.nat(), fc.boolean(), (flow, i, j, isAfter) => {
      const rules = flow.nodes.filter(({ kind }) => kind === 'not-null');
      fc.pre(rules.length > 0);
      const beside = rules[j % rules.length];
      const slot = isAfter ? slotAfter(new Graph(flow), beside) : slotBefore(beside);
      const graph = new Graph(moveInto(flow, [rules[i % rules.length].name], slot));
      expect(graph.flow.nodes.filter((node) => graph.needs(node).has(node))).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a target that is added while a fetched list is selected follows the rule that looks in it', () => {
  const flow = sketch('s>k@list');
  const graph = new Graph({ ...flow, nodes: [...flow.nodes, { name: 'list', kind: 'govern-call' }] });
  expect(expectedSlot(graph, 'target', graph.find('list'))).toEqual({ from: 'k', to: [] });
});
