import { openEnds, type Slot, slotAfter, slotBefore } from '../../flow/wiring';
import type { NodeKind, Position } from '../../nodes/kind';
import { takesRows } from '../../nodes/registry';
import { CHECKPOINT } from './blocks';
import { distance, dot, inlet, nearest, type Rect, right } from './geometry';
import { type Placed, WIRE_LENGTH } from './layout';
import { stretchesOf } from './routing';
import type { Box, Scene, Wire } from './scene';
import { routeOf } from './wire-routes';

const WIRE_REACH = 36;
const END_REACH = 320;
const CARD_REACH = 90;

/** Where a dragged node would be wired in, and the line or dot that shows it. */
export interface Drop {
  slot: Slot;
  mark: Rect;
}

const distanceToWire = (scene: Scene, wire: Wire, point: Position): number =>
  Math.min(...stretchesOf(routeOf(scene, wire)).map((stretch) => distance(stretch, point)));

const before = ({ first, rect }: Placed): Drop => ({
  slot: slotBefore(first),
  mark: dot({ x: rect.x - WIRE_LENGTH / 2, y: inlet(rect).y }),
});

const after = ({ graph }: Scene, { last, rect }: Placed): Drop => ({
  slot: slotAfter(graph, last),
  mark: dot({ x: right(rect) + WIRE_LENGTH / 2, y: inlet(rect).y }),
});

/** The place above a checkpoint's rule of that index, or below them all. */
export function slotInStack({ graph }: Scene, { nodes, last }: Placed, index: number): Slot {
  const below = nodes[index];
  return below ? slotBefore(below) : slotAfter(graph, last);
}

function inCheckpoint(scene: Scene, block: Placed, point: Position): Drop {
  if (block.isFolded) return { slot: slotAfter(scene.graph, block.last), mark: block.rect };
  const { head, padding, rulePitch, ruleHeight } = CHECKPOINT;
  const top = block.rect.y + head - (rulePitch - ruleHeight) / 2;
  const index = Math.min(Math.max(Math.round((point.y - top) / rulePitch), 0), block.nodes.length);
  const mark = { x: block.rect.x + padding, y: top + index * rulePitch, width: block.width - 2 * padding, height: 0 };
  return { slot: slotInStack(scene, block, index), mark };
}

const framesOf = ({ pieces }: Scene): Box[] => pieces.filter(({ type }) => type === 'card' || type === 'checkpoint');

/** The checkpoint or wire right under the pointer, other than those that are being dragged along. */
export function exactDrop(scene: Scene, point: Position, ignored: readonly Placed[] = []): Drop | undefined {
  const under = framesOf(scene).find(({ block, rect }) => !ignored.includes(block) && distance(rect, point) === 0);
  if (under?.type === 'checkpoint') return inCheckpoint(scene, under.block, point);
  const wires = scene.wires.filter(
    ({ type, start, end }) => type === 'rows' && !ignored.includes(start.block) && !ignored.includes(end.block),
  );
  const wire = under ? undefined : nearest(wires, (other) => distanceToWire(scene, other, point), WIRE_REACH);
  if (!wire || wire.end.block.inputs.length < 2) return wire && before(wire.end.block);
  // Wires that join share their end, so the mark is where this one starts.
  return { slot: { from: wire.from, to: [wire.to] }, mark: after(scene, wire.start.block).mark };
}

/** Where a node from the palette goes. Near a path it joins that path; far from all, it stays loose. */
export function paletteDrop(scene: Scene, point: Position, role: NodeKind['role']): Drop | undefined {
  const frames = framesOf(scene);
  const away = ({ rect }: Box): number => distance(rect, point);
  if (role === 'source') {
    const unfed = frames.filter(({ block: { first } }) => first.from === undefined && takesRows(first));
    const start = nearest(unfed, away, END_REACH);
    return start && before(start.block);
  }
  const open = new Set(openEnds(scene.graph));
  const ends = frames.filter(({ block }) => open.has(block.last));
  if (role === 'target') {
    const from = nearest(ends, away) ?? nearest(frames, away, END_REACH);
    const drop = from && (from.block.errors ? before(from.block) : after(scene, from.block));
    return drop && { ...drop, slot: { from: drop.slot.from, to: [] } };
  }
  const near = nearest(frames, away, CARD_REACH) ?? nearest(ends, away, END_REACH);
  const exact = exactDrop(scene, point);
  if (exact || !near) return exact;
  const { block } = near;
  const isAhead = point.x < block.rect.x && takesRows(block.first);
  if (block.errors || isAhead) return before(block);
  return block.isCheckpoint && point.x < right(block.rect) ? inCheckpoint(scene, block, point) : after(scene, block);
}

/** The place in words, for the hint that follows a drag. */
export function describeSlot({ from, to: [next, ...others] }: Slot): string {
  if (from === undefined) return next === undefined ? 'On its own' : `Before ${next}`;
  return next === undefined || others.length > 0 ? `After ${from}` : `Between ${from} and ${next}`;
}
