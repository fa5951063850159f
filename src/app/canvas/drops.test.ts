import { expect, test } from 'vitest';
import { pathsOf, sketch } from '../../testing/sketch';
import { proposedWire } from './connecting';
import { paletteDrop } from './drops';
import { centre, shifted } from './geometry';
import { dropped, gripDrop, gripOf, neighbour, nudged } from './moves';
import { sceneOf } from './scene';

const near = (flow, name, x = 0, y = 0) => shifted(centre(sceneOf(flow).nodes.get(name).rect), { x, y });

test.each([
  ['s>r1>r2>t', 'constraint', ['r1', 0, -15], { from: 's', to: ['r1'] }],
  ['s>r1>r2>t', 'constraint', ['r1', 0, 15], { from: 'r1', to: ['r2'] }],
  ['s>r1>r2>t', 'constraint', ['r2', 0, 40], { from: 'r2', to: ['t'] }],
  ['s>t', 'step', ['s', 95, 10], { from: 's', to: ['t'] }],
  ['s>t', 'constraint', ['t', 120, 0], { from: 's', to: ['t'] }],
  ['s', 'constraint', ['s', 300, 100], { from: 's', to: [] }],
  ['s>t', 'constraint', ['s', 0, -400], undefined],
  ['s>r', 'target', ['s', 0, 900], { from: 'r', to: [] }],
  ['s>f>t', 'target', ['f', 40, -90], { from: 'f', to: [] }],
  ['r>t', 'source', ['r', -250, 0], { to: ['r'] }],
])('in %s a %s dropped at %j', (path, role, place, slot) => {
  const flow = sketch(path);
  expect(paletteDrop(sceneOf(flow), near(flow, ...place), role)?.slot).toEqual(slot);
});

test.each([
  ['a rule is reordered', ['r2'], ['r1', 0, -15], ['f2', 's>r2>r1>f1>t']],
  ['a rule goes onto a wire', ['r1'], ['t', -120, 0], ['f2', 's>r2>f1>r1>t']],
  ['a rule comes off the path', ['r1'], ['s', 0, -400], ['f2', 'r1', 's>r2>f1>t']],
  ['a loose node is spliced in', ['f2'], ['s', 95, 0], ['s>f2>r1>r2>f1>t']],
  ['a wired node only moves', ['f1'], ['s', 95, 0], ['f2', 's>r1>r2>f1>t']],
  ['a whole checkpoint only moves', ['r1', 'r2'], ['s', 0, -400], ['f2', 's>r1>r2>f1>t']],
])('%s', (_, held, place, paths) => {
  const flow = sketch('s>r1>r2>f1>t', 'f2');
  const grip = gripOf(sceneOf(flow), held);
  const drop = gripDrop(sceneOf(flow), grip, near(flow, ...place));
  expect(pathsOf(dropped(flow, grip, { x: 0, y: -400 }, drop))).toEqual(paths);
});

test('a rule that is put back changes nothing', () => {
  const flow = sketch('s>r1>r2>t1', 'r1>t2');
  const grip = gripOf(sceneOf(flow), ['r1']);
  expect(dropped(flow, grip, { x: 0, y: 5 }, gripDrop(sceneOf(flow), grip, near(flow, 'r1', 0, 5)))).toBe(flow);
});

test('the keyboard moves a rule within its checkpoint', () => {
  const flow = sketch('s>r1>r2>r3>t');
  expect(pathsOf(nudged(flow, ['r2'], { x: 0, y: 1 }))).toEqual(['s>r1>r3>r2>t']);
  expect(pathsOf(nudged(flow, ['r2'], { x: 0, y: -1 }))).toEqual(['s>r2>r1>r3>t']);
  expect(nudged(flow, ['r3'], { x: 0, y: 1 })).toBe(flow);
});

test('arrow keys go to the next node that way', () => {
  const scene = sceneOf(sketch('s>r1>r2>t'));
  expect(neighbour(scene, 's', { x: 1, y: 0 })).toBe('r1');
  expect(neighbour(scene, 'r1', { x: 0, y: 1 })).toBe('r2');
  expect(neighbour(scene, 'r2', { x: 1, y: 0 })).toBe('t');
  expect(neighbour(scene, 't', { x: 1, y: 0 })).toBeUndefined();
});

test('a wire drawn to any rule enters the checkpoint at its first, and one drawn back leaves at its last', () => {
  const flow = sketch('r1>r2', 'f');
  const scene = sceneOf(flow);
  const { id } = scene.nodes.get('f');
  expect(proposedWire(scene, id, true, near(flow, 'r2'))).toEqual({ from: 'f', to: 'r1' });
  expect(proposedWire(scene, id, false, near(flow, 'r1'))).toEqual({ from: 'r2', to: 'f' });
});
