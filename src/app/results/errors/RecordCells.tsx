import type { ReactElement } from 'react';
import type { RowLook } from '../../grid/columns';
import { Status } from '../../ui/Status';
import { Value } from './parts';
import styles from './Record.module.css';

interface ShownCell {
  name?: string;
  text?: string | null;
  /** Set for an offending one. */
  tone?: RowLook['tone'];
}

export function RecordCells({ cells }: { cells: ShownCell[] }): ReactElement | null {
  if (cells.length === 0) return null;
  return (
    <dl className={styles.cells}>
      {cells.map(({ name, text, tone }, place) => (
        <div key={place}>
          <dt>{name}</dt>
          <dd>
            {tone && <Status tone={tone} />}
            <span>
              <Value text={text} tone={tone} />
            </span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
