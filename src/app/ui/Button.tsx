import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import styles from './Button.module.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'plain' | 'quiet' | 'link';
  icon?: LucideIcon;
  /** Whether a double click counts twice, as for a zoom. Otherwise its second half would redo or undo the first. */
  repeats?: boolean;
}

export function Button({
  variant = 'plain',
  icon: Icon,
  className = '',
  repeats,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`${styles.button} ${className}`}
      data-variant={variant}
      onClick={(event) => (event.detail > 1 && !repeats ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): ReactElement {
  return <Button variant="quiet" aria-label={label} title={label} data-icon-only repeats {...rest} />;
}
