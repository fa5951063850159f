import { type ReactElement, useState } from 'react';
import { sameName } from '../../expression/column';
import styles from './tables.module.css';

interface NameInputProps {
  label: string;
  name: string;
  /** The names that it may not take. */
  others: readonly string[];
  onRename: (name: string) => void;
}

/** A column's name. It changes when the field is left, since on the way it may pass through another's. */
export function NameInput({ label, name, others, onRename }: NameInputProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const isTaken = typed !== undefined && others.some((other) => sameName(other, typed));
  const finish = (): void => {
    if (typed?.trim() && !isTaken && typed.trim() !== name) onRename(typed.trim());
    setTyped(undefined);
  };
  return (
    <div className={styles.name}>
      <input
        aria-label={label}
        aria-invalid={isTaken}
        title={name}
        value={typed ?? name}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={finish}
        onKeyDown={({ key }) => key === 'Enter' && !isTaken && finish()}
      />
      {isTaken && <small role="alert">Another column has this name.</small>}
    </div>
  );
}
