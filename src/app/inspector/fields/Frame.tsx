import type { ReactElement, ReactNode } from 'react';
import styles from './fields.module.css';

interface FrameProps {
  id?: string;
  field: { label: string; help?: string };
  /** Stands at the right of the label. */
  aside?: ReactNode;
  /** In place of the field's help. */
  note?: ReactNode;
  children?: ReactNode;
}

/** A field's label, its controls and its help. */
export function Frame({ id, field, aside, note = field.help, children }: FrameProps): ReactElement {
  return (
    <>
      <div className={styles.heading}>
        <label htmlFor={id}>{field.label}</label>
        {aside}
      </div>
      {children}
      {note && <Note>{note}</Note>}
    </>
  );
}

export function Note({ children }: { children: ReactNode }): ReactElement {
  return <p className={styles.note}>{children}</p>;
}
