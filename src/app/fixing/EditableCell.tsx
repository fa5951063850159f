import { ArrowRight, Pencil } from 'lucide-react';
import { type ReactElement, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { FailingRow } from '../../run/fixing/listing';
import { engine } from '../engine/client';
import { CellText } from '../grid/CellText';
import { Status } from '../ui/Status';
import { storeFix } from './fixing';
import { Verdict } from './Pieces';
import styles from './rows.module.css';
import { useSession, useTrial } from './session';
import { otherFailures } from './wording';

interface CellProps {
  row: FailingRow;
  index: number;
  /** The value that is being typed for all the chosen rows. */
  proposed?: string;
  /** Arrow keys reach the other cells. */
  isTabStop: boolean;
}

function CellInput({ row, index, onEnd }: Pick<CellProps, 'row' | 'index'> & { onEnd: () => void }): ReactElement {
  const { of, columns } = useSession();
  const { n, at, cells, errors, pending } = row;
  const [column = '', was = ''] = [columns[index], cells[index]];
  const held = pending[index] ?? was;
  // A field of one line drops line breaks, so nothing counts as changed until a key is pressed.
  const [to, setTo] = useState<string>();
  const rule = errors.find((error) => error.columns.includes(index))?.rule ?? at;
  const tried = useTrial({ rule, only: [n] }, to === undefined ? undefined : { rule, column, was, to });
  const others = tried.trial && otherFailures(tried.trial);
  // The field also loses the focus when it closes, which must not end it a second time.
  const hasEnded = useRef(false);
  const end = (value?: string): void => {
    if (hasEnded.current) return;
    hasEnded.current = true;
    if (value !== undefined && value !== held)
      void storeFix(engine().tieEdits(of, [{ at: rule, n, column, to: value }]));
    // Not at once, so that the focus arrives where it is going.
    setTimeout(onEnd);
  };
  return (
    <form
      className={styles.editor}
      onSubmit={(event) => {
        event.preventDefault();
        end(to);
      }}
    >
      <input
        autoFocus
        aria-label={`New ${column} in row ${row.number}`}
        value={to ?? held}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTo(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && end()}
        onBlur={() => document.hasFocus() && end(to)}
      />
      <Verdict tried={tried} />
      <small>{others ?? 'Enter saves, Esc cancels.'}</small>
    </form>
  );
}

export function EditableCell({ row, index, proposed, isTabStop }: CellProps): ReactElement {
  const { columns } = useSession();
  const [isEditing, setEditing] = useState(false);
  const cell = useRef<HTMLTableCellElement>(null);
  const was = row.cells[index] ?? '';
  const now = proposed ?? row.pending[index];
  const errors = now === undefined ? row.errors.filter((error) => error.columns.includes(index)) : [];
  const tone = errors.length === 0 ? undefined : errors.every(({ isWarning }) => isWarning) ? 'warned' : 'rejected';
  const end = (): void => {
    const hadFocus = cell.current?.contains(document.activeElement);
    flushSync(() => setEditing(false));
    if (hadFocus) cell.current?.querySelector('button')?.focus();
  };
  const shown = now === undefined ? [was] : [was, now];
  return (
    <td ref={cell} data-tone={isEditing ? undefined : tone}>
      {isEditing ? (
        <CellInput row={row} index={index} onEnd={end} />
      ) : (
        <button
          type="button"
          tabIndex={isTabStop ? 0 : -1}
          aria-label={`${shown.map((text) => text || 'empty').join(' → ')}: change ${columns[index]} in row ${row.number}`}
          title={errors.map(({ message }) => message).join('\n') || undefined}
          // An open field must stay until the click is over, or the table would move under the pointer.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => setEditing(true)}
        >
          {tone && <Status tone={tone} />}
          {now !== undefined && (
            <>
              <del>
                <CellText text={was} />
              </del>
              <ArrowRight aria-hidden />
            </>
          )}
          <span data-new={now !== undefined || undefined}>
            <CellText text={now ?? was} />
          </span>
          <Pencil aria-hidden className={styles.pencil} />
        </button>
      )}
    </td>
  );
}
