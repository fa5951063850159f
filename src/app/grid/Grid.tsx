import {
  type KeyboardEvent,
  type ReactElement,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import type { TableRow, TableView } from '../../run/results';
import { asOneCell } from '../ui/clipboard-cells';
import { CellDialog, copyText } from './CellDialog';
import type { GridColumn, RowLook } from './columns';
import styles from './Grid.module.css';
import { HeaderRow } from './HeaderRow';
import { type CellPlace, moved } from './movement';
import type { PagedRows } from './paged-rows';
import { type ActiveCell, Row } from './Row';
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
  /** What the rows are of. While that stays, new rows keep the grid's place. */
  subject?: unknown;
}

/** The height is --size-row, as the grid's style sheet sets it. */
const GRID_ROWS = { height: 26, headerHeight: 26 };

/** The frame and the first rows would together make a long task. In a transition, the rows would wait for the canvas. */
function useIsFramed(): boolean {
  const [isFramed, setFramed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setFramed(true));
    return () => clearTimeout(timer);
  }, []);
  return isFramed;
}

/** A table of any size. Only the cells on the screen are drawn, and only their pages are fetched. */
export function Grid({ label, rows, columns, view, onView, lookOf, sought, subject = rows }: GridProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const [chosen, setChosen] = useState<CellPlace & { subject?: unknown }>({ row: 0, column: 0 });
  const active = {
    row: chosen.subject === subject ? chosen.row : Math.min(chosen.row, 0),
    column: Math.min(chosen.column, columns.length - 1),
  };
  const setActive = useCallback((place: CellPlace) => setChosen({ subject, ...place }), [subject]);
  const [opened, setOpened] = useState<{ column: GridColumn; text: string | null }>();
  const { height, items: inView, onScroll, scrollToRow, screenful } = useRowWindow(scroller, rows, GRID_ROWS);
  const items = useIsFramed() ? inView : [];
  const { width, isMeasured, placed, scrollToColumn } = useColumnWindow(scroller, columns, rows);
  const activeIn = (row: number): ActiveCell => ({
    activeId,
    activeColumn: row === active.row ? active.column : undefined,
  });
  const isActiveDrawn =
    placed.some(({ position }) => position === active.column) &&
    (active.row < 0 || items.some(({ index }) => index === active.row));

  const startOver = useEffectEvent(() => scrollToRow(0));
  useEffect(() => startOver(), [subject]);
  // On a row's number or reason, its offending cell comes into view.
  const { pin, look } = columns[active.column] ?? {};
  const offender = chosen.subject === subject && pin && look ? rows.at(active.row)?.marks[0] : undefined;
  const seek = useEffectEvent((wanted?: number) => {
    if (wanted !== undefined) scrollToColumn(columns.findIndex(({ index }) => index === wanted));
  });
  useEffect(() => seek(offender), [offender]);
  useEffect(() => seek(isMeasured ? sought : undefined), [sought, isMeasured]);

  const returnToHeader = useCallback(
    (column: number) => {
      setActive({ row: -1, column });
      scroller.current?.focus();
    },
    [setActive],
  );
  const openCell = useCallback((row: TableRow, index: number, column: GridColumn) => {
    if (column.follow) column.follow(row, index);
    else setOpened({ column, text: row.cells[column.index] ?? null });
  }, []);

  function openActive(): void {
    const [row, column] = [rows.at(active.row), columns[active.column]];
    if (active.row < 0) document.getElementById(activeId)?.querySelector('button')?.click();
    else if (row && column) openCell(row, active.row, column);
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
      if (to.column !== active.column || !column?.pin) scrollToColumn(to.column);
    } else if (far && event.key === 'c' && column) {
      void copyText(asOneCell(active.row < 0 ? column.label : (rows.at(active.row)?.cells[column.index] ?? '')));
    } else if (!far && (event.key === 'Enter' || event.key === ' ')) openActive();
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
        <HeaderRow
          columns={placed}
          width={width}
          {...activeIn(-1)}
          view={view}
          onView={onView}
          onReturn={returnToHeader}
        />
        <div role="rowgroup" className={styles.body} style={{ width, height }}>
          {items.map(({ index, top }) => (
            <Row
              key={index}
              index={index}
              top={top}
              row={rows.at(index)}
              columns={placed}
              {...activeIn(index)}
              lookOf={lookOf}
              onActivate={setActive}
              onOpen={openCell}
            />
          ))}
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
