import type { ReactElement, ReactNode } from 'react';
import styles from './Placeholder.module.css';

interface PlaceholderProps {
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

/** Fills a place that has nothing to show. */
export function Placeholder({ title, children, action }: PlaceholderProps): ReactElement {
  return (
    <div className={styles.placeholder}>
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}
