import { ArrowDown, ArrowUp, ChevronDown, ListFilter } from 'lucide-react';
import { Popover } from 'radix-ui';
import { memo, type ReactElement, useRef, useState } from 'react';
import type { TableView } from '../../run/results';
import floating from '../ui/floating.module.css';
import { ColumnMenu } from './ColumnMenu';
import styles from './Grid.module.css';
import { type ActiveCell, cellAttributes } from './Row';
import type { PlacedColumn } from './use-column-window';

interface HeaderCellProps {
  column: PlacedColumn;
  id?: string;
  view: TableView;
  onView?: (view: TableView) => void;
  /** Gives the focus back to the grid, with this header as its active cell. */
  onReturn: (position: number) => void;
}

const SIGNS = {
  ascending: <ArrowUp aria-hidden />,
  descending: <ArrowDown aria-hidden />,
  filtered: <ListFilter aria-hidden />,
  plain: <ChevronDown aria-hidden data-hint />,
};

function HeaderCell({ column, id, view, onView, onReturn }: HeaderCellProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const header = useRef<HTMLDivElement>(null);
  const order = view.sort?.column === column.index ? (view.sort.descending ? 'descending' : 'ascending') : undefined;
  const isFiltered = view.filters?.some((filter) => filter.column === column.index);
  return (
    <div ref={header} role="columnheader" aria-sort={order} {...cellAttributes(column, id)}>
      <Popover.Root open={isOpen} onOpenChange={setOpen}>
        <Popover.Trigger className={styles.heading} tabIndex={-1} disabled={!onView} title={column.label}>
          <span>{column.label}</span>
          {SIGNS[order ?? (isFiltered ? 'filtered' : 'plain')]}
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className={`${floating.menu} ${styles.menu}`}
            aria-label={`Sort and filter by ${column.label}`}
            align="start"
            collisionPadding={8}
            onCloseAutoFocus={(event) => {
              event.preventDefault();
              if (document.activeElement === document.body) onReturn(column.position);
            }}
          >
            <ColumnMenu
              column={column}
              view={view}
              onAddRule={() => {
                setOpen(false);
                if (header.current) column.addRule?.(header.current);
              }}
              onView={(next) => {
                setOpen(false);
                onView?.(next);
              }}
            />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      <span className={styles.resizer} aria-hidden onMouseDown={column.startResize} onTouchStart={column.startResize} />
    </div>
  );
}

interface HeaderRowProps extends ActiveCell, Omit<HeaderCellProps, 'column' | 'id'> {
  columns: PlacedColumn[];
  width: number;
}

export const HeaderRow = memo(function HeaderRow({
  columns,
  width,
  activeId,
  activeColumn,
  ...rest
}: HeaderRowProps): ReactElement {
  return (
    <div role="row" aria-rowindex={1} className={styles.header} style={{ width }}>
      {columns.map((column) => (
        <HeaderCell
          key={column.index}
          column={column}
          id={column.position === activeColumn ? activeId : undefined}
          {...rest}
        />
      ))}
    </div>
  );
});
