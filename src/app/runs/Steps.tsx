import { ChevronRight, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import type { Step } from '../../run/results';
import { copyText } from '../grid/CellDialog';
import { Button } from '../ui/Button';
import { formatDuration } from './run-words';
import styles from './Steps.module.css';

function StepItem({ step: { label, node, milliseconds, statements } }: { step: Step }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const script = (): string => statements.map((statement) => `${statement.trim()};`).join('\n\n');
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden />
        <span className={styles.label}>
          {label} {node !== undefined && !label.includes(node) && <small>{node}</small>}
        </span>{' '}
        <small>{statements.length > 0 ? counted(statements.length, 'statement') : 'No SQL'}</small>{' '}
        <span className={styles.time}>{formatDuration(milliseconds)}</span>
      </summary>
      {isOpen && (
        <div className={styles.script}>
          {statements.length > 0 ? (
            <>
              <pre>{script()}</pre>
              <Button icon={Copy} onClick={() => void copyText(script())}>
                Copy SQL
              </Button>
            </>
          ) : (
            <p>This step needed no SQL, or its result had been worked out already.</p>
          )}
        </div>
      )}
    </details>
  );
}

/** A run's steps, each with its time, and its SQL when opened. */
export function Steps({ steps }: { steps: Step[] }): ReactElement {
  if (steps.length === 0) return <p className={styles.none}>No steps were recorded for this run.</p>;
  return (
    <ol className={styles.steps} aria-label="Steps">
      {steps.map((step, index) => (
        <li key={index}>
          <StepItem step={step} />
        </li>
      ))}
    </ol>
  );
}
