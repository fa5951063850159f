import { X } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import { MOST_TYPED_ROWS } from '../../nodes/typed-table';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame } from '../inspector/fields/Frame';
import { Button, IconButton } from '../ui/Button';
import { notify } from '../ui/notices';
import styles from './tables.module.css';
import { pastedCells, type TypedRows, withCells } from './typed-rows';

const AT_A_TIME = 50;
const BLANK = [['', '']];
const STEPS: Record<string, number> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

function moveFocus(event: KeyboardEvent<HTMLInputElement>, y: number, x: number): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const row = event.currentTarget.closest('table')?.rows[y + step];
  row?.querySelectorAll('input')[event.key === 'Enter' ? 0 : x]?.focus();
}

export function TypedRowsEditor({ field, value, set, type }: EditorProps<TypedRows>): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  const rows = value?.length ? value : BLANK;
  const places = [...Array(Math.max(1, ...rows.map((row) => row.length))).keys()];
  const hidden = rows.length - 1 - most;
  const shown = hidden > 0 || rows.length > MOST_TYPED_ROWS ? rows.slice(0, most + 1) : [...rows, []];

  function paste(event: ClipboardEvent, y: number, x: number): void {
    const text = event.clipboardData.getData('text/plain');
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const cells = pastedCells(text, x === 0);
    if (y + cells.length - 1 <= MOST_TYPED_ROWS) return set(withCells(rows, y, x, cells));
    const limit = `A typed table holds at most ${formatCount(MOST_TYPED_ROWS)} rows.`;
    notify({ text: `${limit} Paste these on the canvas, which makes them a source.`, isProblem: true });
  }

  const addColumn = (
    <Button variant="link" onClick={() => set(withCells(rows, 0, places.length, [['']]))}>
      Add a column
    </Button>
  );
  return (
    <Frame
      field={field}
      aside={addColumn}
      note="The first line names the columns. Paste from a spreadsheet into any cell."
    >
      <div className={styles.typed}>
        <table aria-label={field.label}>
          <tbody>
            {shown.map((row, y) => (
              <tr key={y}>
                {places.map((x) => (
                  <td key={x}>
                    <input
                      aria-label={y === 0 ? `Name of column ${x + 1}` : `Row ${y}, column ${x + 1}`}
                      placeholder={y === 0 ? 'Name' : undefined}
                      value={row[x] ?? ''}
                      onChange={({ target }) => type(withCells(rows, y, x, [[target.value]]))}
                      onPaste={(event) => paste(event, y, x)}
                      onKeyDown={(event) => moveFocus(event, y, x)}
                    />
                  </td>
                ))}
                <td>
                  {y === 0 && places.length > 1 && (
                    <IconButton
                      label="Remove the last column"
                      icon={X}
                      repeats={false}
                      onClick={() => set(rows.map((cells) => cells.slice(0, places.length - 1)))}
                    />
                  )}
                  {y > 0 && y < rows.length && (
                    <IconButton
                      label={`Remove row ${y}`}
                      icon={X}
                      repeats={false}
                      onClick={() => set(rows.toSpliced(y, 1))}
                    />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {hidden > 0 && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(hidden)} left)
        </Button>
      )}
    </Frame>
  );
}
