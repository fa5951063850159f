import type { ComponentProps, ReactElement } from 'react';
import styles from './controls.module.css';

interface SwitchProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  checked: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ onChange, ...rest }: SwitchProps): ReactElement {
  return (
    <input
      type="checkbox"
      role="switch"
      className={styles.switch}
      onChange={({ target }) => onChange(target.checked)}
      {...rest}
    />
  );
}
