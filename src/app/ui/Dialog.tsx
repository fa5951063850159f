import { Dialog as Radix } from 'radix-ui';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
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

/** Open for as long as it is rendered. When it goes, the focus returns to where it was. */
export function Dialog({ title, description, actions, wide, onClose, children }: DialogProps): ReactElement {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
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
