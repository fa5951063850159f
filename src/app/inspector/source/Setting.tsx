import { type ReactElement, useId, useState } from 'react';
import styles from '../fields/fields.module.css';

/** How a value that is not among the choices is typed. */
export interface Other {
  example: string;
  pattern: string;
}

/** No text field can hold it, so it is nobody's value. */
const OTHER = '\n';

interface SettingProps {
  other?: Other;
  label: string;
  /** The words for each value. */
  choices: ReadonlyMap<string, string>;
  /** The words for no value, where nothing is worked out. */
  unset?: string;
  /** What the source sets, if anything. */
  value: string | undefined;
  /** What was worked out. It is known only while nothing is set. */
  detected: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Something that is worked out from the file until it is set. */
export function Setting({ label, choices, other, unset, value, detected, onChange }: SettingProps): ReactElement {
  const id = useId();
  const [isTyping, setTyping] = useState(false);
  const choose = (choice: string): void => {
    setTyping(choice === OTHER);
    if (choice !== OTHER) onChange(choice || undefined);
  };
  // Not on each keystroke, since each value has the file read again.
  const commit = (input: HTMLInputElement): void => {
    if (input.value !== '' && input.reportValidity()) onChange(input.value);
  };
  const wordsFor = (choice: string): string => choices.get(choice) ?? choice;
  const values = new Set([...choices.keys(), ...(value === undefined ? [] : [value])]);
  return (
    <div className={styles.pair}>
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        className={styles.select}
        value={isTyping ? OTHER : (value ?? '')}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="">
          {unset ?? (value === undefined && detected !== undefined ? `${wordsFor(detected)} (detected)` : 'Detect')}
        </option>
        {[...values].map((choice) => (
          <option key={choice} value={choice}>
            {wordsFor(choice)}
          </option>
        ))}
        {other && <option value={OTHER}>Another…</option>}
      </select>
      {other && isTyping && (
        <input
          aria-label={`Another ${label.toLowerCase()}`}
          placeholder={`Such as ${other.example}`}
          title={`Such as ${other.example}`}
          pattern={other.pattern}
          spellCheck={false}
          onBlur={({ target }) => target.validity.valid && commit(target)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget)}
        />
      )}
    </div>
  );
}
