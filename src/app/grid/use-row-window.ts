import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useEffect, useReducer, useRef, useState } from 'react';
import { notifyOf } from '../ui/notices';
import { type ScrollPosition, placeOf, scrolledTo, slotsFor } from './long-scroll';
import type { PagedRows } from './paged-rows';

const READ_AHEAD = 20;

interface RowSizes {
  /** For rows that are measured: a guess. */
  height: number;
  /** Of a header that stays in view. */
  headerHeight?: number;
}

interface RowWindow {
  height: number;
  /** The rows to draw. */
  items: { index: number; slot: number; top: number }[];
  /** The ref of a row that is as high as its text. Its `data-index` must be its slot. */
  measure: (row: Element | null) => void;
  onScroll: () => void;
  scrollToRow: (row: number) => void;
  /** How many whole rows the screen holds. */
  screenful: () => number;
}

/** Which rows are on the screen. It fetches them, and draws again when they arrive. */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, rows: PagedRows, sizes: RowSizes): RowWindow {
  const { height, headerHeight = 0 } = sizes;
  const count = rows.shape.rows;
  const place = useRef<ScrollPosition>({ slot: 0, shift: 0 });
  const [lastShift, setShift] = useState(0);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  // oxlint-disable-next-line react/incompatible-library -- Nothing memoises what it returns.
  const slots = useVirtualizer({
    count: slotsFor(count),
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    overscan: 6,
  });
  const shift = Math.min(lastShift, count - slotsFor(count));
  const items = slots.getVirtualItems().map(({ index, start }) => ({ index: index + shift, slot: index, top: start }));
  const [first = 0, last = 0] = [items[0]?.index, items.at(-1)?.index];

  useEffect(() => {
    rows.want(first - READ_AHEAD, last + READ_AHEAD).then(redraw, notifyOf);
  }, [rows, first, last]);

  const settle = (next: ScrollPosition): void => {
    place.current = next;
    setShift(next.shift);
  };
  const room = (): number => (scroller.current?.clientHeight ?? 0) - headerHeight;
  const screenful = (): number => Math.max(1, Math.floor(room() / height));
  const slotAt = (offset: number): number => slots.getVirtualItemForOffset(offset)?.index ?? 0;
  const extentOf = (slot: number): { start: number; end: number } =>
    slots.measurementsCache[slot] ?? { start: 0, end: 0 };

  function onScroll(): void {
    if (!scroller.current) return;
    const slot = slotAt(scroller.current.scrollTop);
    settle(scrolledTo(slot, place.current, count));
    if (place.current.slot !== slot)
      scroller.current.scrollTop += extentOf(place.current.slot).start - extentOf(slot).start;
  }

  function scrollToRow(row: number): void {
    if (!scroller.current) return;
    const { scrollTop } = scroller.current;
    const now = slots.measurementsCache[row - place.current.shift];
    if (now && now.start >= scrollTop && now.end <= scrollTop + room()) return;
    const isAbove = row <= slotAt(scrollTop) + place.current.shift;
    settle(placeOf(row, count));
    const { start, end } = extentOf(place.current.slot);
    scroller.current.scrollTop = isAbove ? start : Math.min(start, end - room());
  }

  return { height: slots.getTotalSize(), items, measure: slots.measureElement, onScroll, scrollToRow, screenful };
}
