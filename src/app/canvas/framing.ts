import type { Viewport } from '@xyflow/react';
import { bottom, type Rect, right } from './geometry';

type Size = Pick<Rect, 'width' | 'height'>;

/** Below `detailed`, a box has room for only one line of text at reading size. Only the user zooms out that far. */
export const ZOOM = { least: 0.4, detailed: 0.75, most: 2 };
const PADDING = { x: 16, y: 8 };
/** A small flow keeps to the top left, so that it need not move as it grows or as the inspector opens. */
const WIDEST_MARGIN = { x: 20, y: 32 };

const zoomToFit = (rect: Rect, { width, height }: Size): number =>
  Math.min((width - 2 * PADDING.x) / rect.width, (height - 2 * PADDING.y) / rect.height, 1);

function fromStart(all: Rect, size: Size, zoom: number): Viewport {
  const margin = (spare: number, axis: 'x' | 'y'): number =>
    Math.max(Math.min(spare / 2, WIDEST_MARGIN[axis]), PADDING[axis]);
  return {
    zoom,
    x: Math.round(margin(size.width - all.width * zoom, 'x') - all.x * zoom),
    y: Math.round(margin(size.height - all.height * zoom, 'y') - all.y * zoom),
  };
}

/** As much of the flow as there is room for, at no more than its natural size. */
export const fitted = (all: Rect, size: Size): Viewport =>
  fromStart(all, size, Math.max(zoomToFit(all, size), ZOOM.least));

/** The least panning that brings a rectangle into view, or the top left of one that is too large. */
export function panned(rect: Rect, size: Size, { x, y, zoom }: Viewport): Viewport {
  return {
    zoom,
    x: Math.max(Math.min(x, size.width - PADDING.x - right(rect) * zoom), PADDING.x - rect.x * zoom),
    y: Math.max(Math.min(y, size.height - PADDING.y - bottom(rect) * zoom), PADDING.y - rect.y * zoom),
  };
}

/** The first view of a flow: all of it if it keeps its detail, or else its source, wherever that was put. */
export function opening(all: Rect, source: Rect, size: Size): Viewport {
  if (zoomToFit(all, size) >= ZOOM.detailed) return fitted(all, size);
  const across = zoomToFit({ ...all, height: 1 }, size);
  const start = fromStart(all, size, across >= ZOOM.detailed ? across : 1);
  const view = panned(source, size, start);
  const onSource = fromStart({ ...all, x: source.x, y: source.y }, size, start.zoom);
  return { ...start, ...(view.x < start.x - 1 && { x: onSource.x }), ...(view.y < start.y - 1 && { y: onSource.y }) };
}

/** Leaves a view that holds everything alone. Otherwise shows the whole flow if it keeps its detail, or else `rect`. */
export function showing(rect: Rect | undefined, all: Rect, size: Size, view: Viewport): Viewport {
  const { x, y, zoom } = view;
  const isWhole =
    x + all.x * zoom >= 0 &&
    y + all.y * zoom >= 0 &&
    x + right(all) * zoom <= size.width &&
    y + bottom(all) * zoom <= size.height;
  if (isWhole) return view;
  if (zoomToFit(all, size) >= ZOOM.detailed && zoom <= 1) return fitted(all, size);
  return rect ? panned(rect, size, view) : view;
}
