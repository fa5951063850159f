import { Dialog as Radix } from 'radix-ui';
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import styles from './floating.module.css';

interface DialogProps {
  title: string;
  description: ReactNode;
  /** The buttons at its foot. */
  actions: ReactNode;
  /** `'page'` fills most of the window, for a dialog that is worked in. */
  wide?: boolean | 'page';
  onKeyDown?: (event: KeyboardEvent) => void;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. When it goes, the focus returns to where it was. */
export function Dialog({ title, description, actions, wide, onKeyDown, onClose, children }: DialogProps): ReactElement {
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
        <Radix.Overlay className={styles.overlay} data-modal />
        <Radix.Content className={styles.dialog} data-wide={wide || undefined} onKeyDown={onKeyDown}>
          <Radix.Title className={styles.title}>{title}</Radix.Title>
          <Radix.Description className={styles.description}>{description}</Radix.Description>
          {children}
          <div className={styles.actions}>{actions}</div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
