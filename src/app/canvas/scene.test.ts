import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setFields } from '../../flow/edits';
import { anyFlow, sketch } from '../../testing/sketch';
import { centre, gaps, right } from './geometry';
import { namesIn, pinned } from './moves';
import { sceneOf } from './scene';

const stacks = (flow) =>
  sceneOf(flow).pieces.flatMap(({ type, block }) => (type === 'checkpoint' ? [namesIn(block).join()] : []));
const wires = (flow, type) => sceneOf(flow).wires.flatMap((wire) => (wire.type === type ? [wire] : []));
const rectOf = (flow, name) => sceneOf(flow).nodes.get(name).block.rect;

test('rules in a row are one checkpoint, and a step ends it', () => {
  expect(stacks(sketch('s>r1>r2>f>r3>t'))).toEqual(['r1,r2', 'r3']);
});

test("a branch leaves from its rule's card, and the longer row stays in the stack", () => {
  const flow = sketch('s>r1>r2>t1', 'r1>r3>r4>t2');
  expect(stacks(flow)).toEqual(['r1,r3,r4', 'r2']);
  expect(wires(flow, 'rows').find(({ to }) => to === 'r2').start).toMatchObject({ type: 'rule', name: 'r1' });
});

test("an error table is wired to its target's path, and a key to its parent", () => {
  const flow = sketch('s1>r1>t1', 's2>k@t1>f>t2');
  expect(wires(flow, 'errors').map(({ from, to }) => `${from}>${to}`)).toEqual([
    's1>t1',
    'r1>t1',
    's2>t2',
    'k>t2',
    'f>t2',
  ]);
  expect(wires(flow, 'reference')).toMatchObject([{ from: 't1', to: 'k' }]);
});

test('a path is one straight line, also where it branches', () => {
  const flow = sketch('s>r1>r2>r3>f>t1', 'r3>t2');
  expect(new Set(['s', 'r1', 'f', 't1'].map((name) => centre(rectOf(flow, name)).y)).size).toBe(1);
});

test('a node spliced into an arranged flow pushes the rest along', () => {
  const arranged = pinned(sketch('s>t'));
  const flow = setFields({ ...arranged, nodes: [...arranged.nodes, { name: 'f', kind: 'filter', from: 's' }] }, 't', {
    from: 'f',
  });
  expect(rectOf(flow, 's')).toEqual(rectOf(arranged, 's'));
  expect(rectOf(flow, 't').y).toBe(rectOf(arranged, 't').y);
  expect(rectOf(flow, 't').x).toBeGreaterThan(right(rectOf(flow, 'f')));
});

test('a loop from a file is drawn', () => {
  expect(stacks(setFields(sketch('r1>r2'), 'r1', { from: 'r2' }))).toEqual(['r1,r2']);
});

test('a change of settings lays nothing out again', () => {
  const flow = sketch('s>r>t');
  expect(sceneOf(flow)).toBe(sceneOf(setFields(flow, 'r', { columns: ['ID'] })));
});

test('every node is drawn and nothing overlaps, whatever the positions', () => {
  const position = fc.option(fc.record({ x: fc.nat(600), y: fc.nat(400) }), { nil: undefined, freq: 2 });
  fc.assert(
    fc.property(anyFlow, fc.array(position, { size: 'medium' }), (draft, positions) => {
      const flow = { ...draft, nodes: draft.nodes.map((node, i) => ({ ...node, position: positions[i] })) };
      const { nodes, pieces } = sceneOf(flow);
      const rects = pieces.filter(({ type }) => type !== 'rule').map(({ rect }) => rect);
      const overlap = (a, b) => a !== b && Math.max(gaps(a, b).x, gaps(a, b).y) < 0;
      expect(nodes.size).toBe(flow.nodes.length);
      expect(rects.filter((a) => rects.some((b) => overlap(a, b)))).toEqual([]);
    }),
    { seed: 1 },
  );
});

test('storing the positions moves nothing', () => {
  const rects = (flow) => sceneOf(flow).pieces.map(({ rect }) => rect);
  fc.assert(
    fc.property(anyFlow, (flow) => {
      expect(rects(pinned(flow))).toEqual(rects(flow));
    }),
    { seed: 1 },
  );
});
