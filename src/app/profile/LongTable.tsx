import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, type ReactNode, useRef } from 'react';
import styles from './table.module.css';

const USUAL_HEIGHT = 97;

interface LongTableProps<Item> {
  label: string;
  /** It lays out the columns. */
  className?: string;
  headers: ReactNode[];
  items: readonly Item[];
  /** Shown where there are no items. */
  otherwise: string;
  /** Nothing in its rows can be clicked. */
  isDisabled?: boolean;
  children: (item: Item) => ReactNode;
}

/** A table with a row for each column of the data. Only the rows on the screen are drawn. */
export function LongTable<Item extends { name: string }>(props: LongTableProps<Item>): ReactElement {
  const { label, className = '', headers, items, otherwise, isDisabled, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- Nothing memoises what it returns.
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => items[index]?.name ?? index,
    estimateSize: () => USUAL_HEIGHT,
    overscan: 2,
  });
  return (
    <div ref={scroller} className={`${styles.scroller} ${className}`} role="region" aria-label={label} tabIndex={0}>
      <fieldset role="presentation" disabled={isDisabled}>
        <div role="table" aria-label={label} aria-rowcount={items.length + 1}>
          <div role="row" aria-rowindex={1} className={styles.head}>
            {headers.map((header, index) => (
              <div key={index} role="columnheader">
                {header}
              </div>
            ))}
          </div>
          <div role="rowgroup" className={styles.body} style={{ height: rows.getTotalSize() }}>
            {rows.getVirtualItems().map(({ key, index, start }) => (
              <div
                key={key}
                ref={rows.measureElement}
                role="row"
                aria-rowindex={index + 2}
                data-index={index}
                className={styles.row}
                style={{ top: start }}
              >
                {items[index] && children(items[index])}
              </div>
            ))}
          </div>
        </div>
      </fieldset>
      {items.length === 0 && <p className={styles.none}>{otherwise}</p>}
    </div>
  );
}

export const isSought = (name: string, search: string): boolean =>
  name.toLowerCase().includes(search.trim().toLowerCase());
