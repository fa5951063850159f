import {
  columnPinningFeature,
  columnResizingFeature,
  columnSizingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type RefObject, useLayoutEffect, useMemo, useState } from 'react';
import type { TableRow } from '../../run/results';
import { type GridColumn, sized, type SizedColumn } from './columns';
import type { PagedRows } from './paged-rows';

const features = tableFeatures({ columnSizingFeature, columnResizingFeature, columnPinningFeature });
/** The table's rows stay in the database, which sorts and filters them. */
const NO_ROWS: TableRow[] = [];

export interface PlacedColumn extends SizedColumn {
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

function useWidth(box: RefObject<HTMLElement | null>): number {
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
  const { fitted, definitions, columnPinning } = useMemo(() => {
    const sample = [...firstSample, ...rows.sample];
    const all = columns.map((column) => sized(column, sample, rows.shape.total, gridWidth));
    const pinned = (side: string): string[] => all.filter(({ pin }) => pin === side).map(({ index }) => `${index}`);
    return {
      fitted: all,
      definitions: all.map(({ index, width }) => ({ id: `${index}`, size: width, minSize: 40, maxSize: 2000 })),
      columnPinning: { start: pinned('start'), end: pinned('end') },
    };
  }, [columns, rows, firstSample, gridWidth]);
  const table = useTable({
    features,
    data: NO_ROWS,
    columns: definitions,
    state: { columnPinning },
    columnResizeMode: 'onChange',
  });
  const [start, middle, end] = [table.getStartFlatHeaders(), table.getCenterFlatHeaders(), table.getEndFlatHeaders()];
  const [startWidth, endWidth] = [table.getStartTotalSize(), table.getEndTotalSize()];
  // oxlint-disable-next-line react/incompatible-library -- Only its items are memoised, and they change when it does.
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: middle.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => middle[index]?.getSize() ?? 0,
    paddingStart: startWidth,
    paddingEnd: endWidth,
    overscan: 2,
  });
  const { setColumnSizing } = table;
  const { columnSizing } = table.state;
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, definitions, columnSizing]);

  const items = virtualizer.getVirtualItems();
  const gapBefore = (items[0]?.start ?? startWidth) - startWidth;
  const gapAfter = virtualizer.getTotalSize() - endWidth - (items.at(-1)?.end ?? startWidth);
  const placed = useMemo(() => {
    const headers = [...start, ...middle, ...end];
    function place(position: number, style: CSSProperties): PlacedColumn[] {
      const [column, header] = [fitted[position], headers[position]];
      if (!column || !header) return [];
      const [width, { id }] = [header.getSize(), header.column];
      const resizeBy = (pixels: number): void => setColumnSizing((sizes) => ({ ...sizes, [id]: width + pixels }));
      const flexGrow = column.look === 'reason' && columnSizing[id] === undefined ? 1 : 0;
      return [
        { ...column, position, style: { ...style, width, flexGrow }, startResize: header.getResizeHandler(), resizeBy },
      ];
    }
    return [
      ...start.flatMap(({ column }, at) => place(at, { left: column.getStart('start') })),
      ...items.flatMap(({ index }, at) =>
        place(start.length + index, {
          marginLeft: at === 0 ? gapBefore : 0,
          marginRight: at === items.length - 1 ? gapAfter : 0,
        }),
      ),
      ...end.flatMap(({ column }, at) => place(start.length + middle.length + at, { right: column.getAfter('end') })),
    ];
  }, [fitted, start, middle, end, items, gapBefore, gapAfter, columnSizing, setColumnSizing]);

  function scrollToColumn(position: number): void {
    const [column, element] = [
      middle[Math.max(0, Math.min(middle.length - 1, position - start.length))]?.column,
      scroller.current,
    ];
    if (!column || !element) return;
    const left = column.getStart('center');
    const room = element.clientWidth - startWidth - endWidth;
    element.scrollLeft = Math.min(left, Math.max(element.scrollLeft, left + column.getSize() - room));
  }

  return { width: table.getTotalSize(), isMeasured: gridWidth > 0, placed, scrollToColumn };
}
