import { Search } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import styles from './Palette.module.css';

interface SearchBoxProps extends Pick<ComponentProps<'input'>, 'ref' | 'onKeyDown'> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** The key that leads here. */
  shortcut?: string;
}

export function SearchBox({ label, value, onChange, shortcut, ...input }: SearchBoxProps): ReactElement {
  return (
    <label className={styles.search}>
      <Search aria-hidden />
      <input
        {...input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {shortcut && !value && <kbd aria-hidden>{shortcut}</kbd>}
    </label>
  );
}
