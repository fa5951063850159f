import { RefreshCw } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { TableNode } from '../engine/copies';
import formStyles from '../environment/form.module.css';
import { Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import { formatMoment } from '../runs/run-words';
import { useTask } from '../services/use-task';
import { useCopy } from '../state/copies';
import { Button } from '../ui/Button';
import { useConnections } from './connections';
import { Reaching } from './ConnectionTest';
import { refreshCopies } from './copying';
import styles from './databases.module.css';

/** A node's table, and the date of its copy. */
export function TableCard({
  node,
  size,
  children,
}: {
  node: TableNode;
  size?: string;
  children?: ReactNode;
}): ReactElement {
  const [copy, task] = [useCopy(node), useTask()];
  const place = useConnections().find(({ name }) => name === node.connection)?.place;
  return (
    <>
      <div className={styles.card}>
        <div className={formStyles.spread}>
          <div>
            <strong>{node.table || 'A query'}</strong>
            <Note>{[`In ${node.connection}`, size].filter(Boolean).join(' · ')}</Note>
          </div>
          <Button
            icon={RefreshCw}
            variant={copy ? 'plain' : 'primary'}
            aria-disabled={task.isBusy}
            onClick={() => task.start(() => refreshCopies([node]))}
          >
            {copy ? 'Refresh' : 'Fetch'}
          </Button>
        </div>
        {node.query && <code tabIndex={0}>{node.query}</code>}
        {copy && <Note>Copy of {formatMoment(copy.at)}</Note>}
        {children}
      </div>
      {copy && place && place !== copy.place && (
        <ProblemText
          cause={`The copy is from ${copy.place}, but Run goes to ${place}.`}
          remedy="Press Refresh."
          isCalm
        />
      )}
      <Reaching task={task} label="Fetching a copy…" />
    </>
  );
}
