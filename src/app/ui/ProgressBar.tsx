import type { ReactElement } from 'react';
import styles from './ProgressBar.module.css';

/** Without a `fraction`, or at none yet, it only shows that work goes on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }): ReactElement {
  const percent = fraction ? Math.round(fraction * 100) : undefined;
  return (
    <span role="progressbar" aria-label={label} aria-valuenow={percent} className={styles.track}>
      <span style={{ width: `${percent ?? 30}%` }} />
    </span>
  );
}
