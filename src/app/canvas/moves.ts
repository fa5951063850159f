import { mapNodes, withFields } from '../../flow/edits';
import type { Flow } from '../../flow/flow';
import { moveInto } from '../../flow/wiring';
import type { Position } from '../../nodes/kind';
import { takesRows } from '../../nodes/registry';
import { type Drop, exactDrop, slotInStack } from './drops';
import { centre, gaps, inlet, nearest, shifted } from './geometry';
import type { Placed } from './layout';
import { type Box, type Scene, sceneOf } from './scene';

/** What a drag holds: whole blocks, or some rules out of one checkpoint. */
export interface Grip {
  names: string[];
  blocks: Placed[];
  pieces: Box[];
}

export const namesIn = ({ nodes }: Placed): string[] => nodes.map(({ name }) => name);

const blocksWith = (scene: Scene, names: readonly string[]): Placed[] => [
  ...new Set(names.flatMap((name) => scene.blocks.get(name) ?? [])),
];

export function gripOf(scene: Scene, held: readonly string[]): Grip {
  const blocks = blocksWith(scene, held);
  const all = blocks.flatMap(namesIn);
  const names = all.filter((name) => held.includes(name));
  if (blocks.length === 1 && names.length < all.length)
    return { names, blocks: [], pieces: names.flatMap((name) => scene.nodes.get(name) ?? []) };
  return { names: all, blocks, pieces: scene.pieces.filter(({ block }) => blocks.includes(block)) };
}

/** Stores where every node is drawn, so that the next edit moves nothing else. The blocks of `names` move `by`. */
export function pinned(flow: Flow, names: readonly string[] = [], by: Position = { x: 0, y: 0 }): Flow {
  const scene = sceneOf(flow);
  const moved = blocksWith(scene, names);
  return mapNodes(flow, (node) => {
    const block = scene.blocks.get(node.name);
    if (!block) return node;
    const { x, y } = moved.includes(block) ? shifted(inlet(block.rect), by) : inlet(block.rect);
    return { ...node, position: { x: Math.round(x), y: Math.round(y) } };
  });
}

export const tidied = (flow: Flow): Flow =>
  flow.nodes.some(({ position }) => position)
    ? mapNodes(flow, (node) => withFields(node, { position: undefined }))
    : flow;

export const placedAt = (flow: Flow, names: readonly string[], position: Position): Flow =>
  mapNodes(flow, (node) =>
    names.includes(node.name) ? { ...node, position: { x: Math.round(position.x), y: Math.round(position.y) } } : node,
  );

/** Rules can go anywhere. A block is rewired only while it is loose, so that arranging a flow never changes it. */
export function gripDrop(scene: Scene, { blocks }: Grip, pointer: Position): Drop | undefined {
  const [block, ...others] = blocks;
  if (!block) return exactDrop(scene, pointer);
  const isLoose = block.first.from === undefined && block.fed.length === 0 && takesRows(block.first);
  const drop = others.length === 0 && isLoose ? exactDrop(scene, pointer, blocks) : undefined;
  return drop && block.errors ? { ...drop, slot: { from: drop.slot.from, to: [] } } : drop;
}

/** The flow once a drag ends, having moved `by`. */
export function dropped(flow: Flow, grip: Grip, by: Position, drop: Drop | undefined): Flow {
  const { names, blocks, pieces } = grip;
  if (drop) {
    const [only, ...others] = names;
    const isHome = others.length === 0 && [drop.slot.from, ...drop.slot.to].includes(only);
    return isHome ? flow : moveInto(flow, names, drop.slot);
  }
  if (blocks.length > 0 || !pieces[0]) return pinned(flow, names, by);
  return placedAt(moveInto(pinned(flow), names, { to: [] }), names, shifted(inlet(pieces[0].rect), by));
}

const NUDGE = 16;

/** The keyboard's drag: a rule goes up or down its checkpoint, and anything else moves a little. */
export function nudged(flow: Flow, selected: readonly string[], way: Position): Flow {
  const scene = sceneOf(flow);
  const { names, blocks, pieces } = gripOf(scene, selected);
  const block = pieces[0]?.block;
  if (!block) return flow;
  if (blocks.length > 0 || way.y === 0) return pinned(flow, names, { x: way.x * NUDGE, y: way.y * NUDGE });
  const places = names.map((name) => namesIn(block).indexOf(name));
  const index = way.y < 0 ? Math.min(...places) - 1 : Math.max(...places) + 2;
  return index < 0 || index > block.nodes.length ? flow : moveInto(flow, names, slotInStack(scene, block, index));
}

/** The node that an arrow key goes to: the nearest that way, and by preference one in line. */
export function neighbour(scene: Scene, name: string | undefined, way: Position): string | undefined {
  const pieces = [...new Set(scene.nodes.values())];
  const from = name === undefined ? undefined : scene.nodes.get(name);
  if (!from) return pieces[0]?.name;
  const [along, across] = way.x === 0 ? (['y', 'x'] as const) : (['x', 'y'] as const);
  const offset = ({ rect }: Box, axis: 'x' | 'y'): number => centre(rect)[axis] - centre(from.rect)[axis];
  const ahead = pieces.filter(
    (piece) => gaps(piece.rect, from.rect)[along] > 0 && offset(piece, along) * way[along] > 0,
  );
  const cost = (piece: Box): number =>
    gaps(piece.rect, from.rect)[along] + 20 * Math.max(gaps(piece.block.rect, from.block.rect)[across], 0);
  return nearest(ahead, cost)?.name;
}
