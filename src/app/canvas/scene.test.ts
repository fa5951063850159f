import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setFields } from '../../flow/edits';
import { Graph } from '../../flow/graph';
import { anyFlow, sketch } from '../../testing/sketch';
import { foldedAtFirst } from './branches';
import { gaps, inlet, right } from './geometry';
import { namesIn, pinned } from './moves';
import { stretchesOf } from './routing';
import { sceneOf } from './scene';
import { routeOf } from './wire-routes';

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
  expect(new Set(['s', 'r1', 'f', 't1'].map((name) => inlet(rectOf(flow, name)).y)).size).toBe(1);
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

function hiddenWires(scene) {
  const boxes = scene.pieces.filter(({ type }) => type !== 'rule').map(({ rect }) => rect);
  const isBehind = (stretch) => boxes.some((box) => Math.max(gaps(box, stretch).x, gaps(box, stretch).y) < 0);
  return scene.wires.filter((wire) => stretchesOf(routeOf(scene, wire)).some(isBehind)).map(({ id }) => id);
}

test('no wire runs behind a node', () => {
  const lookUps = sketch('s1>r1>k1@t3>t1', 's2>k2@t1>f>k3@s1>t2', 's3>r3>t3');
  for (const folded of [[], ['r1', 'k1', 'k2', 'k3']])
    expect(hiddenWires(sceneOf(lookUps, { folded: new Set(folded) }))).toEqual([]);
  fc.assert(
    fc.property(anyFlow, (flow) => {
      expect(hiddenWires(sceneOf(flow))).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a large flow opens folded, and a branch in focus is drawn alone with its rules', () => {
  const flow = sketch('s1>r1>r2>r3>r4>r5>t1', 's2>r6>r7>r8>r9>t2');
  const shown = (branch) =>
    sceneOf(flow, { folded: foldedAtFirst(new Graph(flow), branch), branch }).pieces.flatMap(({ type, name }) =>
      type === 'card' || type === 'rule' ? name : [],
    );
  expect(shown().toSorted()).toEqual(['s1', 's2', 't1', 't2']);
  expect(shown('t2')).toEqual(['s2', 'r6', 'r7', 'r8', 'r9', 't2']);
  expect(foldedAtFirst(new Graph(sketch('s1>r1>t1', 's2>r2>t2'))).size).toBe(0);
});
