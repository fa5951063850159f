import {
  columnPinningFeature,
  columnResizingFeature,
  columnSizingFeature,
  type Header,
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
  /** The columns to draw: the pinned ones, and the others that are on the screen. */
  placed: PlacedColumn[];
  scrollToColumn: (position: number) => void;
}

/** `columns` are in the order in which they show, with those pinned to the start first and to the end last. */
export function useColumnWindow(
  scroller: RefObject<HTMLElement | null>,
  columns: GridColumn[],
  rows: PagedRows,
): ColumnWindow {
  // The first sample stays in, so that columns do not shrink or change sides with each sort or filter.
  const [{ sample: firstSample }] = useState(rows);
  const { fitted, definitions, columnPinning } = useMemo(() => {
    const sample = [...firstSample, ...rows.sample];
    const all = columns.map((column) => sized(column, sample, rows.shape.total));
    const pinned = (side: string): string[] => all.filter(({ pin }) => pin === side).map(({ index }) => `${index}`);
    return {
      fitted: all,
      definitions: all.map(({ index, width }) => ({ id: `${index}`, size: width, minSize: 40, maxSize: 2000 })),
      columnPinning: { start: pinned('start'), end: pinned('end') },
    };
  }, [columns, rows, firstSample]);
  const table = useTable({
    features,
    data: NO_ROWS,
    columns: definitions,
    state: { columnPinning },
    columnResizeMode: 'onChange',
  });
  const [start, middle, end] = [table.getStartFlatHeaders(), table.getCenterFlatHeaders(), table.getEndFlatHeaders()];
  const [startWidth, endWidth] = [table.getStartTotalSize(), table.getEndTotalSize()];
  // oxlint-disable-next-line react/incompatible-library -- Nothing memoises what it returns.
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: middle.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => middle[index]?.getSize() ?? 0,
    paddingStart: startWidth,
    paddingEnd: endWidth,
    overscan: 2,
  });
  useLayoutEffect(() => virtualizer.measure(), [virtualizer, definitions, table.state.columnSizing]);

  function place(
    position: number,
    header: Header<typeof features, TableRow> | undefined,
    style: CSSProperties,
  ): PlacedColumn[] {
    const column = fitted[position];
    if (!column || !header) return [];
    const width = header.getSize();
    const resizeBy = (pixels: number): void =>
      table.setColumnSizing((sizes) => ({ ...sizes, [header.column.id]: width + pixels }));
    const flexGrow = column.look === 'reason' && table.state.columnSizing[header.column.id] === undefined ? 1 : 0;
    return [
      { ...column, position, style: { ...style, width, flexGrow }, startResize: header.getResizeHandler(), resizeBy },
    ];
  }

  const items = virtualizer.getVirtualItems();
  const gapBefore = (items[0]?.start ?? startWidth) - startWidth;
  const gapAfter = virtualizer.getTotalSize() - endWidth - (items.at(-1)?.end ?? startWidth);
  const placed = [
    ...start.flatMap((header, at) => place(at, header, { left: header.column.getStart('start') })),
    ...items.flatMap(({ index }, at) =>
      place(start.length + index, middle[index], {
        marginLeft: at === 0 ? gapBefore : 0,
        marginRight: at === items.length - 1 ? gapAfter : 0,
      }),
    ),
    ...end.flatMap((header, at) =>
      place(start.length + middle.length + at, header, { right: header.column.getAfter('end') }),
    ),
  ];

  function scrollToColumn(position: number): void {
    const [column, element] = [middle[position - start.length]?.column, scroller.current];
    if (!column || !element) return;
    const left = column.getStart('center');
    const room = element.clientWidth - startWidth - endWidth;
    element.scrollLeft = Math.min(left, Math.max(element.scrollLeft, left + column.getSize() - room));
  }

  return { width: table.getTotalSize(), placed, scrollToColumn };
}
