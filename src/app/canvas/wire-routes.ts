import type { Position } from '../../nodes/kind';
import { bottom, centre, inlet, outlet, type Rect, right, shifted } from './geometry';
import { type WireEnd, route } from './routing';
import type { Box, Scene, Wire } from './scene';

/** Each kind of wire passes the boxes at its own distance, so that two kinds do not hide each other. */
const CLEARANCE = { rows: 14, errors: 7, reference: 10, risingReference: 18 };
const [LEFT, RIGHT, UP, DOWN] = [
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];
/** The least distance from a box's corner or outlet to the place where its errors leave. */
const ERRORS_APART = 16;
/** What a wire that enters from above needs there, with its label. */
const HEADROOM = 22;

/** Pieces that are being dragged. */
export interface Lift {
  pieces: readonly Box[];
  by: Position;
}

/** A rule's wires end at the edge of its checkpoint. */
function outlineOf(piece: Box, lift?: Lift): Rect {
  const { type, rect, block } = piece;
  const outline = type === 'rule' ? { ...rect, x: block.rect.x, width: block.width } : rect;
  return lift?.pieces.includes(piece) ? { ...outline, ...shifted(outline, lift.by) } : outline;
}

/** Errors drop out of a box's foot, or leave by its side where it reaches down past their table. */
function errorsExit(from: Rect, table: Rect): WireEnd {
  const { y } = centre(table);
  const isBeside = y >= outlet(from).y + ERRORS_APART && y < bottom(from) + CLEARANCE.errors;
  if (!isBeside) return { x: centre(from).x, y: bottom(from), way: DOWN };
  return { x: right(from), y: Math.min(y, bottom(from) - ERRORS_APART), way: RIGHT };
}

/** A look-up enters a box from above, apart from the rows. */
const entersAbove = ({ type, end }: Wire): boolean => type === 'reference' && end.type !== 'rule';

export const headroomOf = (wire: Wire): Rect | undefined =>
  entersAbove(wire) ? { ...wire.end.rect, y: wire.end.rect.y - HEADROOM, height: HEADROOM } : undefined;

function routed({ pieces }: Scene, wire: Wire, lift?: Lift): Position[] {
  const { type, start, end } = wire;
  const [from, to] = [outlineOf(start, lift), outlineOf(end, lift)];
  const exit = type === 'errors' ? errorsExit(from, to) : { ...outlet(from), way: RIGHT };
  const entry = entersAbove(wire) ? { x: centre(to).x, y: to.y, way: UP } : { ...inlet(to), way: LEFT };
  const boxes = pieces.filter((piece) => piece.type !== 'rule').map((piece) => outlineOf(piece, lift));
  const isRising = type === 'reference' && entry.y < exit.y;
  return route(exit, entry, boxes, isRising ? CLEARANCE.risingReference : CLEARANCE[type]);
}

const routes = new WeakMap<Wire, Position[]>();

/** A wire's corners. They are worked out when first asked for, since a large flow draws few of its wires. */
export function routeOf(scene: Scene, wire: Wire, lift?: Lift): Position[] {
  if (lift) return routed(scene, wire, lift);
  const corners = routes.get(wire) ?? routed(scene, wire);
  routes.set(wire, corners);
  return corners;
}
