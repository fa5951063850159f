import type { ReactElement } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { project } from '../../workspace/active.browser';
import { browserStore } from '../../workspace/browser-store.browser';
import { engine } from '../engine/client';
import { useTask } from '../services/use-task';
import { useStored } from '../state/stored';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './project.module.css';
import { openExport, tellOf } from './transfer';

/** Where this browser has flows that a project could keep, or that it may lose. */
export function Keeping(): ReactElement | null {
  const moving = useTask();
  const flows = useStored(() => browserStore.listFlows().catch(() => []))?.filter(({ deletedAt }) => !deletedAt).length;
  const isPromised = useStored(() => navigator.storage.persisted(), [], true);
  if (!flows || (isPromised && !project)) return null;
  const move = async (): Promise<void> => tellOf(await engine().moveToProject(), 'Moved');
  return (
    <section className={styles.keeping} aria-label="Keeping your work">
      <Status tone="warned" />
      {project ? (
        <>
          <p>
            This browser still holds {counted(flows, 'flow')} that the project does not have.{' '}
            {moving.problem && <strong role="alert">{describeProblem(moving.problem)}</strong>}
          </p>
          <Button disabled={moving.isBusy} onClick={() => moving.start(move)}>
            {moving.isBusy ? 'Moving…' : 'Move to the project'}
          </Button>
        </>
      ) : (
        <>
          <p>
            This browser has not promised to keep your work, and may clear it when it is unused or space runs short.
          </p>
          <Button onClick={() => openExport()}>Export a backup</Button>
        </>
      )}
    </section>
  );
}
