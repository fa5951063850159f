import type { ReactElement, ReactNode } from 'react';
import styles from './Shell.module.css';

interface TroubleProps {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** Stands in for a part of the page that cannot be shown. */
export function Trouble({ title, actions, children }: TroubleProps): ReactElement {
  return (
    <div className={styles.trouble} role="alert">
      <h2>{title}</h2>
      <p>{children}</p>
      <div className={styles.buttons}>{actions}</div>
    </div>
  );
}
