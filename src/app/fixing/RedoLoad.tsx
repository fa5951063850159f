import { type ReactElement, useMemo, useState } from 'react';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { LoadEffects } from '../runs/UndoLoad';
import { undoAndRun, useRun } from '../state/run-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import styles from './FixErrors.module.css';
import { useSession } from './session';

/** Where the file is appended already, a run with the fixes must take the place of that load. */
export function RedoLoad(): ReactElement | null {
  const { id, checked } = useSession().of;
  const { value: load } = useLoaded(useMemo(() => () => engine().loadToRedo({ id, flow: checked }), [id, checked]));
  const isRunning = useRun((state) => state.progress !== undefined);
  const [isAsking, setAsking] = useState(false);
  if (!load) return null;
  const close = (): void => setAsking(false);
  const redo = (): void => {
    close();
    void undoAndRun(load.session);
  };
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" onClick={redo}>
        Undo the load and run
      </Button>
    </>
  );
  return (
    <div className={styles.forecast}>
      <p>Run {load.session} has appended this file already. These errors are from before that load.</p>
      <Button disabled={isRunning} onClick={() => setAsking(true)}>
        Load it anew with the fixes…
      </Button>
      {isAsking && (
        <Dialog
          title={`Undo the load of run ${load.session}, and run with the fixes?`}
          description="The run then loads the file anew, so that no row is there twice. First comes the undo:"
          actions={actions}
          onClose={close}
        >
          <LoadEffects load={load} />
        </Dialog>
      )}
    </div>
  );
}
