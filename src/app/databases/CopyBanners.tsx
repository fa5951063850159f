import type { ReactElement } from 'react';
import { isCancellation } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { copyNameOf } from '../../flow/source-files';
import { connectionProblem, isInDatabase } from '../../nodes/in-database';
import { useTask } from '../services/use-task';
import styles from '../shell/Shell.module.css';
import { samplesIn, useCopies } from '../state/copies';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { notifyOf } from '../ui/notices';
import { Status } from '../ui/Status';
import { cancelDatabase } from './ConnectionTest';
import { refreshCopies } from './copying';

const named = (nodes: readonly { name: string; table?: string }[]): string =>
  listed([...new Set(nodes.map(({ name, table }) => table || name))], 'and', 3);

/** A flow file holds no rows, so one from elsewhere has no copies of its tables. */
export function MissingCopies(): ReactElement | null {
  const [{ flow, files }, task] = [useFlow(), useTask()];
  const lacking = flow.nodes
    .filter(isInDatabase)
    .filter(
      (node) =>
        (node.table || node.query) && !connectionProblem(node.connection) && !Object.hasOwn(files, copyNameOf(node)),
    );
  if (lacking.length === 0) return null;
  const fetchAll = (): Promise<void> =>
    refreshCopies(lacking).catch((error: unknown) => (isCancellation(error) ? undefined : notifyOf(error)));
  return (
    <section aria-label="Missing copies" className={styles.banner}>
      <Status tone="warned" />
      <p>
        {task.isBusy ? 'Fetching' : 'To show rows and counts, this flow needs'} a copy of{' '}
        <strong>{named(lacking)}</strong>.
      </p>
      {task.isBusy ? (
        <Button onClick={cancelDatabase}>Cancel</Button>
      ) : (
        <Button onClick={() => task.start(fetchAll)}>Fetch</Button>
      )}
    </section>
  );
}

export function SampleBanner(): ReactElement | null {
  const samples = samplesIn(
    useFlow(({ flow }) => flow),
    useCopies(),
  );
  if (samples.length === 0) return null;
  return (
    <section aria-label="Sample" className={styles.banner}>
      <Status tone="warned" />
      <p>
        Counts are of <strong>a sample</strong>, the first rows of {named(samples)}. To check and load all rows, save
        the flow and use <code>sluice run</code>.
      </p>
    </section>
  );
}
