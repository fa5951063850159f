import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyFlow, pathsOf, sketch } from '../testing/sketch';
import { copiedText, duplicated, pasted } from './copies';
import { removeNodes } from './edits';
import { checkedFlow } from './flow-file';

test.each([
  [['r1'], ['s>r1>r1_2>r2>t']],
  [['r1', 'r2'], ['s>r1>r2>r1_2>r2_2>t']],
  [['t'], ['s>r1>r2>t', 's>r1>r2>t_2']],
  [
    ['r2', 't'],
    ['s>r1>r2>t', 's>r1>r2_2>t_2'],
  ],
  [
    ['s', 'r2'],
    ['s>r1>r2>t', 's_2>r2_2'],
  ],
])('duplicating %j', (names, paths) => {
  expect(pathsOf(duplicated(sketch('s>r1>r2>t'), names).flow)).toEqual(paths);
});

test('a copied key looks in the copy of its parent, if that was copied too', () => {
  const flow = sketch('s1>t1', 's2>k@t1>t2');
  const parentOf = (names) => duplicated(flow, names).flow.nodes.find(({ name }) => name === 'k_2').references.node;
  expect(parentOf(['k'])).toBe('t1');
  expect(parentOf(['s1', 't1', 's2', 'k', 't2'])).toBe('t1_2');
});

test('copied rules are pasted into another flow after the selected node', () => {
  const text = copiedText(sketch('s>r1>f>r2>t'), ['r1', 'r2']);
  const { flow, names } = pasted(sketch('s9>r1>t9'), text, { selected: ['s9'] });
  expect(pathsOf(flow)).toEqual(['s9>r1_2>r2>r1>t9']);
  expect(names).toEqual(['r1_2', 'r2']);
});

test.each([[[]], [['f', 't']], [['t']]])(
  'a filter with its target is pasted beside the original, with %j selected',
  (selected) => {
    const origin = sketch('s>r>f>t');
    const { flow } = pasted(origin, copiedText(origin, ['f', 't']), { selected, origin });
    expect(pathsOf(flow)).toEqual(['s>r>f>t', 's>r>f_2>t_2']);
  },
);

test('a node that was cut goes back to its own branch, and one from elsewhere joins neither of two', () => {
  const origin = sketch('s1>r1>t1', 's2>f>r2>t2');
  const [text, cut] = [copiedText(origin, ['f']), removeNodes(origin, ['f'])];
  expect(pathsOf(pasted(cut, text, { origin }).flow)).toEqual(pathsOf(origin));
  expect(pathsOf(pasted(cut, text).flow)).toEqual(['f', 's1>r1>t1', 's2>r2>t2']);
});

test('a pasted node is checked like one in a file', () => {
  const text = JSON.stringify({ version: 1, nodes: [{ name: 'r', kind: 'not-null', colums: ['ID'] }] });
  expect(() => pasted(sketch('s'), text)).toThrow('Did you mean "columns"?');
});

test('duplicating leaves a flow that can be saved and opened', () => {
  const cases = anyFlow.chain((flow) => fc.tuple(fc.constant(flow), fc.subarray(flow.nodes.map(({ name }) => name))));
  fc.assert(
    fc.property(cases, ([flow, names]) => {
      const { nodes } = checkedFlow(duplicated(flow, names).flow, 'flow.json');
      expect(nodes).toHaveLength(flow.nodes.length + names.length);
      expect(nodes.filter(({ from }) => from && !nodes.some(({ name }) => name === from))).toEqual([]);
    }),
    { seed: 1 },
  );
});
