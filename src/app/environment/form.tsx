import { type ReactElement, type ReactNode, useId } from 'react';
import { Note } from '../inspector/fields/Frame';
import styles from './form.module.css';

interface RowProps {
  label?: string;
  note?: ReactNode;
  children: (id: string) => ReactNode;
}

/** A label, with its control and a note at its right. */
export function FormRow({ label, note, children }: RowProps): ReactElement {
  const id = useId();
  return (
    <div className={styles.formRow}>
      {label ? <label htmlFor={id}>{label}</label> : <span />}
      <div>
        {children(id)}
        {note && <Note>{note}</Note>}
      </div>
    </div>
  );
}

interface TickProps {
  checked: boolean;
  onChange: (isTicked: boolean) => void;
  children: ReactNode;
}

export function Tick({ checked, onChange, children }: TickProps): ReactElement {
  return (
    <label className={styles.tick}>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

export function ShowSecret(tick: Omit<TickProps, 'children'>): ReactElement {
  return <FormRow>{() => <Tick {...tick}>Show API Secret</Tick>}</FormRow>;
}

export function TableHead({ titles }: { titles: readonly string[] }): ReactElement {
  return (
    <thead>
      <tr>
        {titles.map((title) => (
          <th key={title} scope="col">
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}
