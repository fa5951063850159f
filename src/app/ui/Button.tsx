import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import styles from './Button.module.css';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'plain' | 'quiet' | 'link';
  icon?: LucideIcon;
}

export function Button({
  variant = 'plain',
  icon: Icon,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={`${styles.button} ${className}`} data-variant={variant} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }): ReactElement {
  return <Button variant="quiet" aria-label={label} title={label} data-icon-only {...rest} />;
}
