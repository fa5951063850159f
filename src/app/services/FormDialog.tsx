import { type ReactElement, type ReactNode, useId } from 'react';
import { ProblemText } from '../inspector/ProblemNote';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import styles from './services.module.css';
import { useTask } from './use-task';

interface FormDialogProps {
  title: string;
  description: string;
  /** The main button's label. */
  action: string;
  /** The dialog closes once this is done, and shows its refusal otherwise. */
  submit: () => Promise<unknown>;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ action, submit, children, ...dialog }: FormDialogProps): ReactElement {
  const [id, task] = [useId(), useTask()];
  const actions = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} actions={actions}>
      <form
        id={id}
        className={styles.stack}
        onSubmit={(event) => {
          event.preventDefault();
          task.start(() => submit().then(dialog.onClose));
        }}
      >
        {children}
        {task.problem && <ProblemText {...task.problem} />}
      </form>
    </Dialog>
  );
}

export function NameField({ name, onChange }: { name: string; onChange: (name: string) => void }): ReactElement {
  return (
    <label className={styles.labelled}>
      Name
      <input required pattern=".*\S.*" value={name} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}
