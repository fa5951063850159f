import type { Position } from '../../nodes/kind';
import { bottom, boundsOf, dot, gaps, type Rect, right } from './geometry';

/** An end of a wire: a point on a box's edge, and the way out of the box. */
export interface WireEnd extends Position {
  way: Position;
}

/** A bend counts as this much length. */
const BEND = 40;
/** How many times its length a stretch counts where it runs close to a box, and through one. */
const [CLOSE, THROUGH] = [3, 1000];

/** The straight stretches between the corners of a route. */
export const stretchesOf = (corners: readonly Position[]): Rect[] =>
  corners.slice(1).map((corner, i) => boundsOf([dot(corners[i] ?? corner), dot(corner)]));

function roomBetween(a: Rect, b: Rect): number {
  const { x, y } = gaps(a, b);
  return Math.max(x, y);
}

const ahead = ({ x, y, way }: WireEnd, by: number): Position => ({ x: x + way.x * by, y: y + way.y * by });

const ascending = (values: number[]): number[] => [...new Set(values)].sort((a, b) => a - b);

interface Step {
  column: number;
  row: number;
  way: Position;
  cost: number;
  before?: Step;
}

const WAYS = [
  { x: 0, y: 1 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];

/** Going straight on costs nothing, and turning back two bends. */
const turning = (from: Position, to: Position): number => BEND * (1 - from.x * to.x - from.y * to.y);

/** A* search on the lines that pass the boxes at `clearance`. */
function cheapest(start: WireEnd, end: WireEnd, boxes: readonly Rect[], clearance: number): Position[] {
  const [from, to] = [ahead(start, clearance), ahead(end, clearance)];
  const xs = ascending([from.x, to.x, ...boxes.flatMap((box) => [box.x - clearance, right(box) + clearance])]);
  const ys = ascending([from.y, to.y, ...boxes.flatMap((box) => [box.y - clearance, bottom(box) + clearance])]);
  const pointOf = ({ column, row }: Pick<Step, 'column' | 'row'>): Position => ({
    x: xs[column] ?? 0,
    y: ys[row] ?? 0,
  });
  const left = (step: Step): number => Math.abs(pointOf(step).x - to.x) + Math.abs(pointOf(step).y - to.y);
  const inward = { x: -end.way.x, y: -end.way.y };

  function costOf(a: Position, b: Position): number {
    const stretch = boundsOf([dot(a), dot(b)]);
    const room = boxes.reduce((least, box) => Math.min(least, roomBetween(box, stretch)), clearance);
    // Of equal routes, the one that turns first leaves the most room for a count before its arrow.
    const lateness = (stretch.height * Math.abs(a.x - from.x)) / 1e6;
    return (stretch.width + stretch.height) * (room <= 0 ? THROUGH : room < clearance ? CLOSE : 1) + lateness;
  }

  // The most promising step is last.
  const open = [{ step: { column: xs.indexOf(from.x), row: ys.indexOf(from.y), way: start.way, cost: 0 }, hope: 0 }];
  const costs = new Map<number, number>();
  for (let best = open.pop(); best; best = open.pop()) {
    const step: Step = best.step;
    if (left(step) === 0) {
      const points: Position[] = [];
      for (let at: Step | undefined = step; at; at = at.before) points.unshift(pointOf(at));
      return [start, ...points, end];
    }
    for (const [index, way] of WAYS.entries()) {
      const next = { column: step.column + way.x, row: step.row + way.y, way, cost: step.cost, before: step };
      if (xs[next.column] === undefined || ys[next.row] === undefined) continue;
      next.cost += costOf(pointOf(step), pointOf(next)) + turning(step.way, way);
      if (left(next) === 0) next.cost += turning(way, inward);
      const key = (next.row * xs.length + next.column) * WAYS.length + index;
      if (next.cost >= (costs.get(key) ?? Infinity)) continue;
      costs.set(key, next.cost);
      const hope = next.cost + left(next);
      open.splice(open.findLastIndex((other) => other.hope >= hope) + 1, 0, { step: next, hope });
    }
  }
  throw new Error('a grid joins all its points');
}

const cornersOf = (points: Position[]): Position[] =>
  points
    .filter((point, i) => {
      const [before, after] = [points[i - 1], points[i + 1]];
      return (
        !before || !after || !(['x', 'y'] as const).some((at) => before[at] === point[at] && after[at] === point[at])
      );
    })
    .map(({ x, y }) => ({ x, y }));

/** The corners of a short route with few bends that keeps clear of the boxes. Only those in its way are searched around. */
export function route(start: WireEnd, end: WireEnd, boxes: readonly Rect[], clearance: number): Position[] {
  const inTheWay = new Set<Rect>();
  for (;;) {
    const corners = cornersOf(cheapest(start, end, [...inTheWay], clearance));
    const stretches = stretchesOf(corners);
    const met = boxes.filter((box) => !inTheWay.has(box) && stretches.some((it) => roomBetween(box, it) < clearance));
    if (met.length === 0) return corners;
    for (const box of met) inTheWay.add(box);
  }
}
