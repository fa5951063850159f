import type { ReactElement } from 'react';
import styles from './services.module.css';

/** Text that must be seen exactly as it is. */
export function Printout({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <div className={styles.labelled}>
      {label}
      <pre role="group" aria-label={label} tabIndex={0} className={styles.code}>
        {text}
      </pre>
    </div>
  );
}
