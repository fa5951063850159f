import {
  columnPinningFeature,
  columnResizingFeature,
  columnSizingFeature,
  type ColumnSizingState,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type RefObject, useLayoutEffect, useMemo, useState } from 'react';
import type { TableRow } from '../../run/results';
import { fittedWidths, type GridColumn, isNumeric, widestOf } from './columns';
import type { PagedRows } from './paged-rows';

const features = tableFeatures({ columnSizingFeature, columnResizingFeature, columnPinningFeature });
/** The table's rows stay in the database, which sorts and filters them. */
const NO_ROWS: TableRow[] = [];
const SIZES = { minSize: 40, maxSize: 2000 };

const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);

export interface PlacedColumn extends GridColumn {
  isNumeric: boolean;
  /** Counted from the left of the grid. */
  position: number;
  style: CSSProperties;
  startResize: (event: unknown) => void;
  resizeBy: (pixels: number) => void;
}

interface ColumnWindow {
  width: number;
  /** Until then, the columns do not have their widths. */
  isMeasured: boolean;
  /** The pinned columns, and the others on the screen. It stays the same array while only the rows scroll. */
  placed: PlacedColumn[];
  scrollToColumn: (position: number) => void;
}

export function useWidth(box: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(box.current?.offsetWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    measure();
    return () => observer.disconnect();
  }, [box]);
  return width;
}

/** `columns` are in the order in which they show, with those pinned to the start first and to the end last. */
export function useColumnWindow(
  scroller: RefObject<HTMLElement | null>,
  columns: GridColumn[],
  rows: PagedRows,
): ColumnWindow {
  const gridWidth = useWidth(scroller);
  // The first sample stays in, so that columns do not shrink or change sides with each sort or filter.
  const [{ sample: firstSample }] = useState(rows);
  const sample = useMemo(() => [...new Set([...firstSample, ...rows.sample])], [firstSample, rows]);
  const fitted = useMemo(() => fittedWidths(columns, sample, rows.shape.total), [columns, sample, rows]);
  const [columnSizing, setColumnSizing] = useState<ColumnSizingState>({});
  const sizes = useMemo(
    () =>
      columns.map((column, position) => {
        const size = columnSizing[column.index] ?? Math.min(fitted[position] ?? 0, widestOf(column, gridWidth));
        return Math.min(Math.max(size, SIZES.minSize), SIZES.maxSize);
      }),
    [columns, fitted, gridWidth, columnSizing],
  );
  const first = columns.findLastIndex(({ pin }) => pin === 'start') + 1;
  const after = columns.findLastIndex(({ pin }) => pin !== 'end') + 1;
  const [startWidth, endWidth] = [sum(sizes.slice(0, first)), sum(sizes.slice(after))];
  // oxlint-disable-next-line react/incompatible-library -- Only its items are memoised, and they change when it does.
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: after - first,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => sizes[first + index] ?? 0,
    paddingStart: startWidth,
    paddingEnd: endWidth,
    overscan: 2,
  });
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, sizes]);
  const items = virtualizer.getVirtualItems();
  const gapBefore = (items[0]?.start ?? startWidth) - startWidth;
  const gapAfter = virtualizer.getTotalSize() - endWidth - (items.at(-1)?.end ?? startWidth);

  // The table gets only the columns that are drawn, since it builds several objects for each.
  const { drawn, definitions, columnPinning } = useMemo(() => {
    const inView = new Set(items.map(({ index }) => first + index));
    const all = columns.flatMap((column, position) =>
      column.pin || inView.has(position) ? { ...column, position, isNumeric: isNumeric(column, sample) } : [],
    );
    const pinned = (side: string): string[] => all.filter(({ pin }) => pin === side).map(({ index }) => `${index}`);
    return {
      drawn: all,
      definitions: all.map(({ index, position }) => ({ id: `${index}`, size: sizes[position], ...SIZES })),
      columnPinning: { start: pinned('start'), end: pinned('end') },
    };
  }, [columns, items, first, sample, sizes]);
  const headers = useTable({
    features,
    data: NO_ROWS,
    columns: definitions,
    state: { columnPinning, columnSizing },
    onColumnSizingChange: setColumnSizing,
    columnResizeMode: 'onChange',
  }).getFlatHeaders();

  const placed = useMemo(
    () =>
      drawn.flatMap((column, at): PlacedColumn[] => {
        const header = headers[at];
        if (!header) return [];
        const [width, { id }] = [sizes[column.position] ?? 0, header.column];
        const place = {
          start: () => ({ left: header.column.getStart('start') }),
          end: () => ({ right: header.column.getAfter('end') }),
          middle: () => ({
            marginLeft: at === first ? gapBefore : 0,
            marginRight: at === first + items.length - 1 ? gapAfter : 0,
          }),
        }[column.pin ?? 'middle']();
        const flexGrow = column.look === 'reason' && columnSizing[id] === undefined ? 1 : 0;
        const resizeBy = (pixels: number): void => setColumnSizing((all) => ({ ...all, [id]: width + pixels }));
        return [{ ...column, style: { ...place, width, flexGrow }, startResize: header.getResizeHandler(), resizeBy }];
      }),
    [drawn, headers, sizes, first, items, gapBefore, gapAfter, columnSizing],
  );

  function scrollToColumn(position: number): void {
    const [at, element] = [Math.max(first, Math.min(after - 1, position)), scroller.current];
    if (!element) return;
    const left = sum(sizes.slice(first, at));
    const room = element.clientWidth - startWidth - endWidth;
    element.scrollLeft = Math.min(left, Math.max(element.scrollLeft, left + (sizes[at] ?? 0) - room));
  }

  return { width: sum(sizes), isMeasured: gridWidth > 0, placed, scrollToColumn };
}
