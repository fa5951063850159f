import type { ReactElement, ReactNode } from 'react';
import styles from './Inspector.module.css';

export function Section({
  title,
  aside,
  children,
}: {
  title?: string;
  aside?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section className={styles.section} aria-label={title} data-titled={title && ''}>
      {title && (
        <div className={styles.title}>
          <h3>{title}</h3>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}
