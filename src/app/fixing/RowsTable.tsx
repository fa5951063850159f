import { Info } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useMemo, useState } from 'react';
import { problemOf } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import type { FailingRow, ErrorFilter } from '../../run/fixing/listing';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { Button } from '../ui/Button';
import { isAll, isChosen, withToggled } from './choosing';
import { columnOrder } from './column-order';
import { EditableCell } from './EditableCell';
import styles from './rows.module.css';
import { useSession } from './session';
import type { ValueFix } from './use-value-fix';
import { otherFailures } from './wording';

const MORE_ROWS = 100;
/** As many cells as a page draws without delay. */
const MOST_CELLS = 6000;
const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function moveFocus(event: KeyboardEvent<HTMLTableElement>): void {
  const [step, { target }] = [STEPS[event.key], event];
  const cell = target instanceof HTMLButtonElement && target.closest('td');
  if (!step || !cell) return;
  event.preventDefault();
  const row = event.currentTarget.rows[(cell.closest('tr')?.rowIndex ?? 0) + step[0]];
  row?.cells[cell.cellIndex + step[1]]?.querySelector('button')?.focus();
}

/** Failing rows, any cell of which can be changed. With `fix`, they can be ticked for it. */
export function RowsTable({
  scope,
  atFirst,
  fix,
}: {
  scope: ErrorFilter;
  atFirst: number;
  fix?: ValueFix;
}): ReactElement {
  const { of, columns } = useSession();
  const [limit, setLimit] = useState(atFirst);
  const asked = JSON.stringify(scope);
  const { value, error } = useLoaded(
    useMemo(() => () => engine().errorRows(of, JSON.parse(asked) as ErrorFilter, limit), [of, asked, limit]),
  );
  if (error || !value) return <p className={styles.rows}>{error ? problemOf(error).cause : 'Fetching the rows'}</p>;
  const { rows, total } = value;
  const order = columnOrder(columns, rows, scope.value?.rule ?? scope.rule);
  const fixed = columns.indexOf(fix?.column ?? '');
  const isFree = ({ pending }: FailingRow): boolean =>
    !scope.value?.columns.some((name) => columns.indexOf(name) in pending);
  const isTicked = (row: FailingRow): boolean => !!fix && isFree(row) && (fix.isAlways || isChosen(fix.choice, row.n));
  const left = total - rows.length;
  const note = fix?.tried.trial && otherFailures(fix.tried.trial);
  const hasRoom = rows.length * columns.length < MOST_CELLS;
  return (
    <div className={styles.rows}>
      <div className={styles.wide}>
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The keys come from its buttons. */}
        <table aria-label="Failing rows" onKeyDown={moveFocus}>
          <thead>
            <tr>
              {fix && (
                <td>
                  <input
                    type="checkbox"
                    aria-label="Choose all rows"
                    disabled={fix.isAlways}
                    checked={fix.isAlways || isAll(fix.choice)}
                    onChange={({ target }) => fix.set({ choice: target.checked ? {} : { only: [] } })}
                  />
                </td>
              )}
              <th data-number>Row</th>
              {order.map((index) => (
                <th key={index}>{columns[index]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.n}>
                {fix && (
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`Choose row ${row.number}`}
                      disabled={fix.isAlways || !isFree(row)}
                      checked={isTicked(row)}
                      onChange={() => fix.set({ choice: withToggled(fix.choice, row.n) })}
                    />
                  </td>
                )}
                <th scope="row" data-number>
                  {row.number}
                </th>
                {order.map((index) => (
                  <EditableCell
                    key={index}
                    {...{ row, index }}
                    proposed={index === fixed && isTicked(row) ? fix?.to : undefined}
                    isTabStop={index === (row.errors[0]?.columns[0] ?? 0)}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(left > 0 || note) && (
        <div className={styles.under}>
          {left > 0 && !hasRoom && `Search to find one of the other ${counted(left, 'row')}.`}
          {left > 0 && hasRoom && (
            <Button variant="link" onClick={() => setLimit(limit + MORE_ROWS)}>
              Show {left > MORE_ROWS && `${MORE_ROWS} of `}the other {counted(left, 'row')}
            </Button>
          )}
          {note && (
            <output>
              <Info aria-hidden /> {note}
            </output>
          )}
        </div>
      )}
    </div>
  );
}
