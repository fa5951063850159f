import { importContract } from '../../contracts/import';
import { assertContractSize } from '../../contracts/yaml';
import { counted } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openDialog } from '../ui/dialogs';
import { Omissions } from './Omissions';

/** The flow for a contract file. What it does not check, and what edits have changed, is shown in a dialog. */
export async function openContract(file: File): Promise<Flow> {
  assertContractSize(file.size, file.name);
  const { flow, omissions, edits } = await importContract(await file.text(), file.name);
  if (omissions.length === 0 && !edits) return flow;
  const words =
    omissions.length > 0
      ? {
          title: `${counted(omissions.length, 'rule')} could not be carried over`,
          description: `The rest of ${file.name} is now a flow. A row or a file can pass it and still break what it does not check.`,
        }
      : {
          title: "The flow follows the contract's edits",
          description: `${file.name} was edited after Sluice exported it. The flow checks all that it states now.`,
        };
  openDialog((close) => (
    <Dialog
      wide
      {...words}
      onClose={close}
      actions={
        <Button variant="primary" autoFocus onClick={close}>
          Go to the flow
        </Button>
      }
    >
      <Omissions title="The flow does not check" omissions={omissions} />
      <Omissions title="No longer in the contract" omissions={edits?.dropped ?? []} />
      <Omissions title="The flow now checks" omissions={edits?.added ?? []} />
    </Dialog>
  ));
  return flow;
}
