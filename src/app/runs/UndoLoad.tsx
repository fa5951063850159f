import { Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ShelfRecord } from '../../workspace/records';
import { undoLoad, useRun } from '../state/run-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';

/** Shows for as long as the shelf's last load can be undone. It asks first, since there is no redo. */
export function UndoLoad({ shelf }: { shelf?: ShelfRecord }): ReactElement | null {
  const [isAsking, setAsking] = useState(false);
  const isRunning = useRun((state) => state.progress !== undefined);
  if (!shelf?.beforeLoad) return null;
  const undo = (): void => {
    setAsking(false);
    undoLoad(shelf.flowId);
  };
  return (
    <>
      <Button variant="quiet" icon={Undo2} disabled={isRunning} onClick={() => setAsking(true)}>
        Undo last load
      </Button>
      {isAsking && (
        <Dialog
          title="Undo the last load?"
          description="Every target and error table of this flow goes back to how it was before that load. The flow and its files stay as they are."
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button onClick={() => setAsking(false)}>Cancel</Button>
              <Button variant="primary" onClick={undo}>
                Undo the load
              </Button>
            </>
          }
        />
      )}
    </>
  );
}
