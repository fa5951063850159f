import { type ReactElement, type ReactNode, useId } from 'react';
import styles from './controls.module.css';

interface SegmentedProps<Value> {
  label: string;
  choices: readonly { value: Value; label: ReactNode }[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** A row of radio buttons. */
export function Segmented<Value>({ label, choices, value, onChange }: SegmentedProps<Value>): ReactElement {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={styles.segmented}>
      {choices.map((choice) => (
        <label key={String(choice.value)}>
          <input type="radio" name={name} checked={choice.value === value} onChange={() => onChange(choice.value)} />
          {choice.label}
        </label>
      ))}
    </div>
  );
}
