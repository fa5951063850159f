import { Dialog as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import styles from './floating.module.css';

interface DialogProps {
  title: string;
  description: ReactNode;
  /** The buttons at its foot. */
  actions: ReactNode;
  wide?: boolean;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, actions, wide, onClose, children }: DialogProps): ReactElement {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.overlay} />
        <Radix.Content className={styles.dialog} data-wide={wide || undefined}>
          <Radix.Title className={styles.title}>{title}</Radix.Title>
          <Radix.Description className={styles.description}>{description}</Radix.Description>
          {children}
          <div className={styles.actions}>{actions}</div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
