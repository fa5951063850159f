import { Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { listed } from '../../errors/wording';
import type { LastLoad } from '../../run/workspace/last-load';
import { WRITES_STAND } from '../../run/workspace/runs';
import { readLastLoad } from '../../workspace/runs.browser';
import type { StoredTables } from '../../workspace/tables.browser';
import { undoLoad, useRun } from '../state/run-store';
import { useStored } from '../state/stored';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { formatMoment } from './run-words';
import styles from './RunControls.module.css';

export function LoadEffects({ load: { effects, hasWrites } }: { load: LastLoad }): ReactElement {
  return (
    <ul className={styles.effects}>
      {effects.map((effect) => (
        <li key={effect}>{effect}</li>
      ))}
      <li>The error tables go back to how they were before it. The flow and its files stay as they are.</li>
      {hasWrites && <li>{WRITES_STAND}</li>}
    </ul>
  );
}

function Question({ flowId, close }: { flowId: string; close: () => void }): ReactElement | null {
  const load = useStored(() => readLastLoad(flowId), [flowId]);
  if (!load) return null;
  const { session, startedAt, later } = load;
  const since = `${later.length > 1 ? 'Runs' : 'Run'} ${listed(later.map(String))} loaded nothing. `;
  const undo = (): void => {
    close();
    undoLoad(flowId, session);
  };
  return (
    <Dialog
      title={`Undo the load of run ${session}?`}
      description={`${later.length > 0 ? since : ''}The last load is that of run ${session}, on ${formatMoment(startedAt)}.`}
      onClose={close}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" onClick={undo}>
            Undo the load
          </Button>
        </>
      }
    >
      <LoadEffects load={load} />
    </Dialog>
  );
}

/** Shows for as long as the last load can be undone. It asks first, since there is no redo. */
export function UndoLoad({ stored }: { stored?: StoredTables }): ReactElement | null {
  const [isAsking, setAsking] = useState(false);
  const isRunning = useRun((state) => state.progress !== undefined);
  if (!stored?.state.undo) return null;
  return (
    <>
      <Button variant="quiet" icon={Undo2} disabled={isRunning} onClick={() => setAsking(true)}>
        Undo last load
      </Button>
      {isAsking && <Question flowId={stored.flowId} close={() => setAsking(false)} />}
    </>
  );
}
