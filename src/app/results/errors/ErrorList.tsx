import { type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useId, useMemo, useRef } from 'react';
import { moved } from '../../grid/movement';
import type { PagedRows } from '../../grid/paged-rows';
import { useWidth } from '../../grid/use-column-window';
import { useRowWindow } from '../../grid/use-row-window';
import styles from './ErrorList.module.css';
import { listWidths } from './list-widths';
import { ListedError } from './ListedError';
import type { ErrorSheet } from './sheet';

interface ErrorListProps {
  label: string;
  rows: PagedRows;
  sheet: ErrorSheet;
  search?: string;
  active: number;
  onActive: (index: number) => void;
  onOpen: (index: number) => void;
}

const LINE = { height: 39 };
const HEADINGS = ['Record', 'Column and value', 'Reason'];

/** Each error with its record, its value and its whole reason. Text wraps, so nothing lies off to the side. */
export function ErrorList({ label, rows, sheet, search, active, onActive, onOpen }: ErrorListProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const width = useWidth(scroller);
  const { height, items, measure, onScroll, scrollToRow, screenful } = useRowWindow(scroller, rows, LINE);
  const { isStacked, hasRules, style } = useMemo(
    () => listWidths(rows.sample.map(sheet.lineOf), sheet, width),
    [rows, sheet, width],
  );

  // A line far off has its true height only once it is drawn, so it is sought again then.
  const isSought = useRef(false);
  const isActiveDrawn = rows.at(active) !== undefined && items.some(({ index }) => index === active);
  const seek = useEffectEvent(() => scrollToRow(active));
  useEffect(() => {
    isSought.current = true;
    seek();
  }, [rows, active]);
  useEffect(() => {
    if (!isSought.current || !isActiveDrawn) return undefined;
    const frame = requestAnimationFrame(() => {
      isSought.current = false;
      seek();
    });
    return () => cancelAnimationFrame(frame);
  }, [rows, active, isActiveDrawn]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey) return;
    const far = event.ctrlKey || event.metaKey;
    const extent = { rows: rows.shape.rows, columns: 1, screenful: screenful() };
    const to = moved({ row: active, column: 0 }, event.key, far || event.key === 'Home' || event.key === 'End', extent);
    if (to) onActive(Math.max(0, to.row));
    else if (!far && (event.key === 'Enter' || event.key === ' ')) onOpen(active);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div
      ref={scroller}
      className={styles.list}
      style={style}
      data-stacked={isStacked || undefined}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-readonly
      aria-rowcount={rows.shape.rows + 1}
      aria-activedescendant={isActiveDrawn ? activeId : undefined}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      <div role="row" aria-rowindex={1} className={styles.headings}>
        {HEADINGS.map((heading) => (
          <span key={heading} role="columnheader">
            {heading}
          </span>
        ))}
      </div>
      <div role="rowgroup" className={styles.lines} style={{ height }}>
        {items.map(({ index, slot, top }) => {
          const row = width > 0 && rows.at(index);
          return row ? (
            <div
              key={index}
              ref={measure}
              id={index === active ? activeId : undefined}
              role="row"
              aria-rowindex={index + 2}
              data-index={slot}
              data-active={index === active || undefined}
              className={styles.line}
              style={{ top }}
              onClick={() => onOpen(index)}
            >
              <ListedError row={row} sheet={sheet} hasRule={hasRules} search={search} />
            </div>
          ) : (
            <div key={`pending ${index}`} className={styles.pending} style={{ top }} />
          );
        })}
      </div>
    </div>
  );
}
