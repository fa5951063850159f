import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useEffect, useReducer, useRef, useState } from 'react';
import { notifyOf } from '../ui/notices';
import { type Place, placeOf, scrolledTo, slotsFor } from './long-scroll';
import type { PagedRows } from './paged-rows';

/** The header's height too. It is --size-row. */
const ROW_HEIGHT = 30;
const READ_AHEAD = 20;

interface RowWindow {
  height: number;
  /** The rows to draw. */
  items: { index: number; top: number }[];
  onScroll: () => void;
  scrollToRow: (row: number) => void;
  /** How many whole rows the screen holds. */
  screenful: () => number;
}

/** Which rows are on the screen. It fetches them, and draws again when they arrive. */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, rows: PagedRows): RowWindow {
  const count = rows.shape.rows;
  const place = useRef<Place>({ slot: 0, shift: 0 });
  const [lastShift, setShift] = useState(0);
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  // oxlint-disable-next-line react/incompatible-library -- Nothing memoises what it returns.
  const slots = useVirtualizer({
    count: slotsFor(count),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const shift = Math.min(lastShift, count - slotsFor(count));
  const items = slots.getVirtualItems().map(({ index, start }) => ({ index: index + shift, top: start }));
  const [first = 0, last = 0] = [items[0]?.index, items.at(-1)?.index];

  useEffect(() => {
    rows.want(first - READ_AHEAD, last + READ_AHEAD).then(redraw, notifyOf);
  }, [rows, first, last]);

  const settle = (next: Place): void => {
    place.current = next;
    setShift(next.shift);
  };
  const screenful = (): number => Math.max(1, Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT) - 1);

  function onScroll(): void {
    if (!scroller.current) return;
    const slot = Math.floor(scroller.current.scrollTop / ROW_HEIGHT);
    settle(scrolledTo(slot, place.current, count));
    if (place.current.slot !== slot) scroller.current.scrollTop += (place.current.slot - slot) * ROW_HEIGHT;
  }

  function scrollToRow(row: number): void {
    if (!scroller.current) return;
    const top = scroller.current.scrollTop / ROW_HEIGHT + place.current.shift;
    if (row >= top && row <= top + screenful() - 1) return;
    settle(placeOf(row < top ? row : row - screenful() + 1, count));
    scroller.current.scrollTop = place.current.slot * ROW_HEIGHT;
  }

  return { height: slots.getTotalSize(), items, onScroll, scrollToRow, screenful };
}
