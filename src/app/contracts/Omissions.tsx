import type { ReactElement } from 'react';
import type { Omission } from '../../errors/omission';
import styles from './contracts.module.css';

export function Omissions({
  title,
  omissions,
}: {
  title: string;
  omissions: readonly Omission[];
}): ReactElement | null {
  if (omissions.length === 0) return null;
  return (
    <section className={styles.omissions}>
      <h3>{title}</h3>
      <ul aria-label={title} tabIndex={0}>
        {omissions.map(({ name, reason }, index) => (
          <li key={index}>
            <strong>{name}</strong> <span>{reason}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
