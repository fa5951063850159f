import { exportContract } from '../../contracts/export';
import type { Flow } from '../../flow/flow';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openDialog } from '../ui/dialogs';
import { saveFile } from '../ui/save-file';
import { Omissions } from './Omissions';

/** A contract that says less than the flow is saved only once the user has seen what it lacks. */
export async function saveContract(flow: Flow): Promise<void> {
  const { text, omissions } = await exportContract(flow);
  const save = (): void => saveFile(new Blob([text], { type: 'application/yaml' }), `${flow.name}.odcs.yaml`);
  if (omissions.length === 0) return save();
  openDialog((close) => {
    const accept = (): void => {
      save();
      close();
    };
    return (
      <Dialog
        wide
        title="A contract cannot state all of this flow"
        description="Other tools will check the rest. The contract names what is listed here among its limitations."
        onClose={close}
        actions={
          <>
            <Button variant="primary" autoFocus onClick={accept}>
              Export the contract
            </Button>
            <Button variant="quiet" onClick={close}>
              Cancel
            </Button>
          </>
        }
      >
        <Omissions title="Kept for Sluice only" omissions={omissions.filter(({ isKept }) => isKept)} />
        <Omissions title="Left out" omissions={omissions.filter(({ isKept }) => !isKept)} />
      </Dialog>
    );
  });
}
