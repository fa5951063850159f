import type { ReactElement } from 'react';
import { usePreferences } from '../state/preferences';
import styles from './UserNameField.module.css';

/** It is filled in once: this browser remembers the name. */
export function UserNameField({ required }: { required?: boolean }): ReactElement {
  const name = usePreferences(({ userName }) => userName);
  return (
    <label className={styles.field}>
      Your name
      <input
        required={required}
        pattern=".*\S.*"
        autoComplete="name"
        value={name}
        onChange={({ target }) => usePreferences.setState({ userName: target.value })}
      />
    </label>
  );
}
