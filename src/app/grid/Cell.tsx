import type { ReactElement } from 'react';
import type { TableRow } from '../../run/results';
import { Status } from '../ui/Status';
import styles from './Cell.module.css';
import { CellText } from './CellText';
import type { RowLook } from './columns';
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

export function Cell({ column, row, look, id, onActivate, onOpen }: CellProps): ReactElement {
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
      {column.look === 'reason' && look?.word && (
        <Status tone={look.tone} pill>
          {look.word}
        </Status>
      )}
      {row ? (
        (text !== null || (column.look !== 'row' && !look?.hasNoData)) && (
          <CellText text={(text && column.words?.[text]) ?? text} />
        )
      ) : (
        <span className={styles.pending} />
      )}
    </div>
  );
}
