import { type ReactElement, useId } from 'react';
import styles from '../fields/fields.module.css';

interface SettingProps {
  label: string;
  /** The words for each value. */
  choices: ReadonlyMap<string, string>;
  /** What the source sets, if anything. */
  value: string | undefined;
  /** What was worked out. It is known only while nothing is set. */
  detected: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Something that is worked out from the file until it is set. */
export function Setting({ label, choices, value, detected, onChange }: SettingProps): ReactElement {
  const id = useId();
  const wordsFor = (choice: string): string => choices.get(choice) ?? choice;
  const values = new Set([...choices.keys(), ...(value === undefined ? [] : [value])]);
  return (
    <div className={styles.pair}>
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value ?? ''} onChange={({ target }) => onChange(target.value || undefined)}>
        <option value="">
          {value === undefined && detected !== undefined ? `${wordsFor(detected)} (detected)` : 'Detect'}
        </option>
        {[...values].map((choice) => (
          <option key={choice} value={choice}>
            {wordsFor(choice)}
          </option>
        ))}
      </select>
    </div>
  );
}
