import { type ReactElement, useState } from 'react';
import { counted, formatCount } from '../../../errors/wording';
import type { FlowNode } from '../../../nodes/kind';
import type { FailingValue, RuleEffect } from '../../../run/results';
import { Button } from '../../ui/Button';
import styles from './live.module.css';
import { RowsWithValue } from './RowsWithValue';

/** More than this are for the error table. */
const MOST_LISTED = 100;

interface FailingValuesProps {
  rule: FlowNode;
  title?: string;
  effect: Pick<RuleEffect, 'values' | 'distinct' | 'failed'>;
  onMore: () => void;
}

export function FailingValues({
  rule,
  title = 'Failing values',
  effect: { values, distinct, failed },
  onMore,
}: FailingValuesProps): ReactElement {
  const [opened, setOpened] = useState<FailingValue>();
  const most = values[0]?.rows ?? 1;
  const rest = failed - values.reduce((sum, { rows }) => sum + rows, 0);
  // Where values are of different columns, a row may be among several.
  const addsUp = new Set(values.map(({ columns }) => columns.join())).size === 1 && rest > 0;
  const more = counted(distinct - values.length, 'more value');
  return (
    <div className={styles.values}>
      <p className={styles.line}>
        <strong>{title}</strong> Rows
      </p>
      <ul aria-label={title}>
        {values.map((value) => {
          const text = value.cells.map((cell) => (cell.trim() === '' ? 'empty' : cell)).join(' · ');
          return (
            <li key={JSON.stringify([value.columns, value.cells])}>
              <button type="button" title={`${value.message}. Show its rows.`} onClick={() => setOpened(value)}>
                <code>{text || 'any'}</code> <span>{value.reason}</span>{' '}
                <i aria-hidden style={{ width: `${(100 * value.rows) / most}%` }} /> <b>{formatCount(value.rows)}</b>
              </button>
            </li>
          );
        })}
      </ul>
      {distinct > values.length && (
        <p className={styles.line}>
          {values.length < MOST_LISTED ? (
            <Button variant="link" onClick={onMore}>
              {more}
            </Button>
          ) : (
            more
          )}
          {addsUp && <b>{formatCount(rest)}</b>}
        </p>
      )}
      {opened && <RowsWithValue rule={rule} value={opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
