import type { Viewport } from '@xyflow/react';
import { bottom, centre, type Rect, right } from './geometry';

type Size = Pick<Rect, 'width' | 'height'>;

export const ZOOM = { least: 0.1, whole: 0.5, readable: 0.62, most: 2 };
/** How far the zoom bar reaches up from the canvas's foot. */
const ZOOM_BAR = 44;
const PADDING = { x: 16, top: 16, bottom: ZOOM_BAR + 8 };

const zoomToFit = (rect: Rect, { width, height }: Size): number =>
  Math.min((width - 2 * PADDING.x) / rect.width, (height - PADDING.top - PADDING.bottom) / rect.height, 1);

/** All of the flow, at no more than its natural size. What would need less than `least` is shown from its start. */
export function fitted(all: Rect, size: Size, least = ZOOM.least): Viewport {
  const zoom = Math.max(zoomToFit(all, size), least);
  const middle = (PADDING.top + size.height - PADDING.bottom) / 2;
  return {
    zoom,
    x: Math.round(Math.max(size.width / 2 - centre(all).x * zoom, PADDING.x - all.x * zoom)),
    y: Math.round(Math.max(middle - centre(all).y * zoom, PADDING.top - all.y * zoom)),
  };
}

/** The first view of a flow: all of it, even if a little small, or else its start at a readable size. */
export const opening = (all: Rect, size: Size): Viewport =>
  fitted(all, size, zoomToFit(all, size) >= ZOOM.whole ? ZOOM.whole : ZOOM.readable);

/** The least panning that brings a rectangle into view. */
export function panned(rect: Rect, size: Size, { x, y, zoom }: Viewport): Viewport {
  return {
    zoom,
    x: Math.max(Math.min(x, size.width - PADDING.x - right(rect) * zoom), PADDING.x - rect.x * zoom),
    y: Math.max(Math.min(y, size.height - PADDING.bottom - bottom(rect) * zoom), PADDING.top - rect.y * zoom),
  };
}

/** Leaves a view that holds everything alone. Otherwise shows the whole flow if it stays readable, or else `rect`. */
export function showing(rect: Rect | undefined, all: Rect, size: Size, view: Viewport): Viewport {
  const { x, y, zoom } = view;
  const isWhole =
    x + all.x * zoom >= 0 &&
    y + all.y * zoom >= 0 &&
    x + right(all) * zoom <= size.width &&
    y + bottom(all) * zoom <= size.height - ZOOM_BAR;
  if (isWhole) return view;
  if (zoomToFit(all, size) >= ZOOM.whole && zoom <= 1) return fitted(all, size);
  return rect ? panned(rect, size, view) : view;
}
