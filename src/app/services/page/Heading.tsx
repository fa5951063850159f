import { Trash2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { describeProblem, problemOf } from '../../../errors/sluice-error';
import { Button } from '../../ui/Button';
import { notify, notifyOf } from '../../ui/notices';
import styles from './page.module.css';
import { openEntry } from './store';

interface HeadingProps {
  title: string;
  about: string;
  /** Its buttons. */
  children?: ReactNode;
}

export function Heading({ title, about, children }: HeadingProps): ReactElement {
  return (
    <header className={styles.heading}>
      <div>
        <h2>{title}</h2>
        <p>{about}</p>
      </div>
      {children}
    </header>
  );
}

interface DeleteButtonProps {
  name: string;
  remove: () => Promise<void>;
  restore: () => Promise<void>;
}

export function DeleteButton({ name, remove, restore }: DeleteButtonProps): ReactElement {
  const onDeleted = (): void => {
    openEntry();
    notify({ text: `Deleted ${name}.`, action: { label: 'Undo', run: () => void restore().catch(notifyOf) } });
  };
  // Nothing has changed, so the notice need not follow the user to other pages.
  const onRefused = (error: unknown): void => notify({ text: describeProblem(problemOf(error)) });
  return (
    <Button icon={Trash2} onClick={() => void remove().then(onDeleted, onRefused)}>
      Delete
    </Button>
  );
}
