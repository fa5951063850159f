import { type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { TableRow, TableView } from '../../run/results';
import { Cell } from './Cell';
import { CellDialog, copyText } from './CellDialog';
import type { GridColumn, RowLook } from './columns';
import styles from './Grid.module.css';
import { HeaderCell } from './HeaderCell';
import { type CellPlace, moved } from './movement';
import type { PagedRows } from './paged-rows';
import { useColumnWindow } from './use-column-window';
import { useRowWindow } from './use-row-window';
import { withFilter } from './view-edits';

interface GridProps {
  label: string;
  rows: PagedRows;
  /** In the order in which they show. Keep the array's identity while they stay the same. */
  columns: GridColumn[];
  view: TableView;
  /** Without it, the grid offers no sorting or filtering. */
  onView?: (view: TableView) => void;
  lookOf?: (row: TableRow) => RowLook;
  /** The index of a column to scroll into view. */
  sought?: number;
}

/** A table of any size. Only the cells on the screen are drawn, and only their pages are fetched. */
export function Grid({ label, rows, columns, view, onView, lookOf, sought }: GridProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const [chosen, setChosen] = useState({ rows, row: 0, column: 0 });
  const active = {
    row: chosen.rows === rows ? chosen.row : Math.min(chosen.row, 0),
    column: Math.min(chosen.column, columns.length - 1),
  };
  const setActive = (place: CellPlace): void => setChosen({ rows, ...place });
  const [opened, setOpened] = useState<{ column: GridColumn; text: string | null }>();
  const { height, items, onScroll, scrollToRow, screenful } = useRowWindow(scroller, rows);
  const { width, placed, scrollToColumn } = useColumnWindow(scroller, columns, rows);
  const idAt = (row: number, column: number): string | undefined =>
    row === active.row && column === active.column ? activeId : undefined;
  const isActiveDrawn =
    placed.some(({ position }) => position === active.column) &&
    (active.row < 0 || items.some(({ index }) => index === active.row));

  const startOver = useEffectEvent(() => scrollToRow(0));
  useEffect(() => startOver(), [rows]);
  const seek = useEffectEvent(() => scrollToColumn(columns.findIndex(({ index }) => index === sought)));
  useEffect(() => seek(), [sought]);

  function open(place: CellPlace): void {
    const [row, column] = [rows.at(place.row), columns[place.column]];
    if (place.row < 0) document.getElementById(activeId)?.querySelector('button')?.click();
    else if (row && column?.follow) column.follow(row);
    else if (row && column) setOpened({ column, text: row.cells[column.index] ?? null });
  }

  function close(): void {
    flushSync(() => setOpened(undefined));
    scroller.current?.focus();
  }

  function filterBy({ column, text }: NonNullable<typeof opened>): void {
    close();
    onView?.(withFilter(view, column.index, text ? { test: 'equals', value: text } : { test: 'empty' }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || event.altKey) return;
    const far = event.ctrlKey || event.metaKey;
    const to = moved(active, event.key, far, {
      rows: rows.shape.rows,
      columns: columns.length,
      screenful: screenful(),
    });
    const column = columns[active.column];
    if (to) {
      setActive(to);
      if (to.row >= 0) scrollToRow(to.row);
      scrollToColumn(to.column);
    } else if (far && event.key === 'c' && column) {
      void copyText(active.row < 0 ? column.label : (rows.at(active.row)?.cells[column.index] ?? ''));
    } else if (!far && (event.key === 'Enter' || event.key === ' ')) open(active);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <>
      <div
        ref={scroller}
        className={styles.grid}
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-readonly
        aria-rowcount={rows.shape.rows + 1}
        aria-colcount={columns.length}
        aria-activedescendant={isActiveDrawn ? activeId : undefined}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div role="row" aria-rowindex={1} className={styles.header} style={{ width }}>
          {placed.map((column) => (
            <HeaderCell
              key={column.index}
              column={column}
              id={idAt(-1, column.position)}
              view={view}
              onView={onView}
              onReturn={() => {
                setActive({ row: -1, column: column.position });
                scroller.current?.focus();
              }}
            />
          ))}
        </div>
        <div role="rowgroup" className={styles.body} style={{ width, height }}>
          {items.map(({ index, top }) => {
            const row = rows.at(index);
            const look = row && lookOf?.(row);
            return (
              <div key={index} role="row" aria-rowindex={index + 2} className={styles.row} style={{ top }}>
                {placed.map((column) => (
                  <Cell
                    key={column.index}
                    column={column}
                    row={row}
                    look={look}
                    id={idAt(index, column.position)}
                    onActivate={() => setActive({ row: index, column: column.position })}
                    onOpen={() => open({ row: index, column: column.position })}
                  />
                ))}
              </div>
            );
          })}
        </div>
      </div>
      {opened && (
        <CellDialog
          label={opened.column.label}
          text={opened.text}
          onFilter={onView && (() => filterBy(opened))}
          onClose={close}
        />
      )}
    </>
  );
}
