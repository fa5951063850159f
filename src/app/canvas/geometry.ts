import type { Position } from '../../nodes/kind';

export interface Rect extends Position {
  width: number;
  height: number;
}

export const CARD_HEIGHT = 68;

export const right = (rect: Rect): number => rect.x + rect.width;
export const bottom = (rect: Rect): number => rect.y + rect.height;
export const centre = (rect: Rect): Position => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
/** Halfway down a card, and as far down anything taller, which so grows downwards from its wire. */
export const inlet = ({ x, y, height }: Rect): Position => ({ x, y: y + Math.min(height, CARD_HEIGHT) / 2 });
export const outlet = (rect: Rect): Position => ({ x: right(rect), y: inlet(rect).y });
export const dot = ({ x, y }: Position): Rect => ({ x, y, width: 0, height: 0 });
export const shifted = (point: Position, by: Position): Position => ({ x: point.x + by.x, y: point.y + by.y });

/** The room between two rectangles on each axis; below zero where they overlap on it. */
export const gaps = (a: Rect, b: Rect): Position => ({
  x: Math.max(a.x - right(b), b.x - right(a)),
  y: Math.max(a.y - bottom(b), b.y - bottom(a)),
});

export function distance(rect: Rect, point: Position): number {
  const { x, y } = gaps(rect, dot(point));
  return Math.hypot(Math.max(x, 0), Math.max(y, 0));
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.y))];
  return { x, y, width: Math.max(...rects.map(right)) - x, height: Math.max(...rects.map(bottom)) - y };
}

/** The item with the lowest cost, if that is within `limit`. */
export function nearest<T>(items: readonly T[], cost: (item: T) => number, limit = Number.MAX_VALUE): T | undefined {
  const costs = items.map(cost);
  const lowest = Math.min(...costs);
  return lowest <= limit ? items[costs.indexOf(lowest)] : undefined;
}
