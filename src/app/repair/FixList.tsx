import { type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import type { Fix } from '../../flow/corrections';
import { Button } from '../ui/Button';
import { FixLine } from './Pieces';
import styles from './pieces.module.css';

const AT_A_TIME = 50;

interface FixListProps extends Pick<Parameters<typeof FixLine>[0], 'verb' | 'hasKeys'> {
  fixes: Fix[];
  onRemove: (fix: Fix) => void;
}

/** It takes the focus from a line that is removed. */
export function FixList({ fixes, onRemove, ...look }: FixListProps): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  return (
    <div className={styles.fixes} data-fixes tabIndex={-1}>
      <ul aria-label="Corrections">
        {fixes.slice(0, most).map((fix) => (
          <FixLine key={JSON.stringify({ ...fix, changes: 0 })} fix={fix} onRemove={() => onRemove(fix)} {...look} />
        ))}
      </ul>
      {fixes.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(fixes.length - most)} left)
        </Button>
      )}
    </div>
  );
}
