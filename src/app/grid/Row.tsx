import { Recycle } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { TableRow } from '../../run/results';
import { Status } from '../ui/Status';
import styles from './Cell.module.css';
import { CellText } from './CellText';
import { type GridColumn, type RowLook, textIn } from './columns';
import grid from './Grid.module.css';
import type { CellPlace } from './movement';
import type { PlacedColumn } from './use-column-window';

interface CellProps {
  column: PlacedColumn;
  /** Missing until its page has arrived. */
  row?: TableRow;
  look?: RowLook;
  /** Set for the active cell. */
  id?: string;
  onActivate: () => void;
  onOpen: () => void;
}

/** What a header and a cell have in common. */
export function cellAttributes(column: PlacedColumn, id: string | undefined): Record<string, unknown> {
  return {
    id,
    className: styles.cell,
    style: column.style,
    'aria-colindex': column.position + 1,
    'data-active': id === undefined ? undefined : true,
    'data-pin': column.pin,
    'data-look': column.look,
    'data-numeric': column.isNumeric || undefined,
  };
}

function Cell({ column, row, look, id, onActivate, onOpen }: CellProps): ReactElement {
  const text = row?.cells[column.index] ?? null;
  const tone = row?.marks.includes(column.index) ? (look?.tone ?? 'rejected') : undefined;
  return (
    <div
      role="gridcell"
      {...cellAttributes(column, id)}
      aria-invalid={tone && true}
      data-tone={tone}
      data-link={column.follow && true}
      title={text?.slice(0, 1000)}
      onMouseDown={onActivate}
      onClick={column.follow && onOpen}
      onDoubleClick={onOpen}
    >
      {tone && <Status tone={tone} />}
      {column.look === 'row' && look?.isRecycled && (
        <Recycle role="img" aria-label="Recycled" className={styles.recycled}>
          <title>Recycled from the error table, and not in the file</title>
        </Recycle>
      )}
      {column.look === 'reason' && look?.word && (
        <Status tone={look.tone} pill>
          {look.word}
        </Status>
      )}
      {row ? (
        (text !== null || (column.look !== 'row' && column.look !== 'note' && !look?.hasNoData)) && (
          <CellText text={text && textIn(column, text)} />
        )
      ) : (
        <span className={styles.pending} />
      )}
    </div>
  );
}

export interface ActiveCell {
  activeId: string;
  /** Set where the active cell is in this row. */
  activeColumn?: number;
}

interface RowProps extends ActiveCell {
  index: number;
  top: number;
  row?: TableRow;
  columns: PlacedColumn[];
  lookOf?: (row: TableRow) => RowLook;
  onActivate: (place: CellPlace) => void;
  onOpen: (row: TableRow, index: number, column: GridColumn) => void;
}

/** Memoised, so that scrolling draws only the rows that come into view. */
export const Row = memo(function Row(props: RowProps): ReactElement {
  const { index, top, row, columns, activeId, activeColumn, lookOf, onActivate, onOpen } = props;
  const look = row && lookOf?.(row);
  return (
    <div role="row" aria-rowindex={index + 2} className={grid.row} style={{ top }}>
      {columns.map((column) => (
        <Cell
          key={column.index}
          column={column}
          row={row}
          look={look}
          id={column.position === activeColumn ? activeId : undefined}
          onActivate={() => onActivate({ row: index, column: column.position })}
          onOpen={() => row && onOpen(row, index, column)}
        />
      ))}
    </div>
  );
});
