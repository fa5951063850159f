import { type ReactElement, useState } from 'react';
import { renameNode } from '../state/node-actions';
import { notify } from '../ui/notices';
import { useCanvas } from './canvas-store';
import styles from './pieces.module.css';

const stopRenaming = (): void => useCanvas.setState({ renaming: undefined });

function focusAll(input: HTMLInputElement | null): void {
  input?.focus({ preventScroll: true });
  input?.select();
}

function NameInput({ name }: { name: string }): ReactElement {
  const [text, setText] = useState(name);
  const [refusal, setRefusal] = useState<string>();
  const rename = (): string | undefined => {
    const problem = renameNode(name, text);
    return problem && `${problem.cause} ${problem.remedy}`;
  };
  return (
    <>
      <input
        ref={focusAll}
        className={`${styles.rename} nodrag nopan`}
        aria-label="New name"
        aria-invalid={refusal !== undefined}
        spellCheck={false}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setRefusal(undefined);
        }}
        onBlur={() => {
          const refused = useCanvas.getState().renaming === name ? rename() : undefined;
          if (refused) notify({ text: `${name} keeps its name. ${refused}` });
          stopRenaming();
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'Escape') return;
          event.preventDefault();
          const refused = event.key === 'Enter' ? rename() : undefined;
          if (refused) return setRefusal(refused);
          stopRenaming();
          event.currentTarget.closest<HTMLElement>('.react-flow')?.focus();
        }}
      />
      {refusal && (
        <p role="alert" className={styles.refusal}>
          {refusal}
        </p>
      )}
    </>
  );
}

/** A node's name, which turns into a field while it is being renamed. */
export function NodeName({ name, className }: { name: string; className?: string }): ReactElement {
  const isRenaming = useCanvas(({ renaming }) => renaming === name);
  if (isRenaming) return <NameInput name={name} />;
  return (
    <span className={className} title={name}>
      {name}
    </span>
  );
}
