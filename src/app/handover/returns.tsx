import { SluiceError } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { idOf } from '../../nodes/stewardship';
import { listFlows } from '../../workspace/flows.browser';
import { engine } from '../engine/client';
import type { OwnerFile } from '../engine/mending';
import { useFlow } from '../state/flow-store';
import { designerOf, navigate } from '../state/route';
import { openDialog } from '../ui/dialogs';
import { notifyOf } from '../ui/notices';

/** An older file has the target's name in place of its id. */
function targetIn(flow: Flow, id: string): string | undefined {
  const { targets } = new Graph(flow);
  return (targets.find((target) => idOf(target) === id) ?? targets.find(({ name }) => name === id))?.name;
}

/** The flow that sent the file. Where this browser does not have it, the open flow may be a copy of it. */
async function receiverOf({ file, flowId, target }: OwnerFile): Promise<{ id: string; target: string }> {
  if (target === undefined) {
    throw new SluiceError({
      cause: `${file.name} was sent to an owner, but has lost its "Do not change" column, which says which record each line is.`,
      remedy: 'Ask for the file with that column, or send a new one.',
    });
  }
  const open = useFlow.getState();
  const sender = [open, ...(await listFlows()).filter(({ deletedAt }) => !deletedAt)].find(({ id }) => id === flowId);
  const { id, flow } = sender ?? open;
  const found = id && targetIn(flow, target);
  if (found) return { id, target: found };
  throw new SluiceError(
    sender
      ? {
          cause: `${file.name} holds corrections for ${target}, which is no target of ${flow.name} any more.`,
          remedy: 'Put that target back, or send a new file.',
        }
      : {
          cause: `${file.name} holds corrections for ${target}, and its flow is not in this browser.`,
          remedy: 'Open that flow with its data, and drop the file again.',
        },
  );
}

async function preview(returned: OwnerFile): Promise<void> {
  const [{ id, target }, { ReturnDialog }] = await Promise.all([receiverOf(returned), import('./ReturnDialog')]);
  navigate(designerOf(id));
  openDialog((close) => <ReturnDialog flowId={id} {...{ target, returned, close }} />);
}

const NO_SPREADSHEET = /\.(gz|jsonl?|parquet)$/i;

/** Where a file cannot be read, the source that gets it says why. */
const recognised = async (file: File): Promise<OwnerFile | undefined> =>
  NO_SPREADSHEET.test(file.name)
    ? undefined
    : engine()
        .recognise(file)
        .catch(() => undefined);

/** Sorts out the files that come back from owners, and gives the others. `show` previews them, one after another. */
export async function sortOutReturns(files: File[]): Promise<{ others: File[]; show: () => Promise<void> }> {
  const found = await Promise.all(files.map(recognised));
  return {
    others: files.filter((_, i) => !found[i]),
    async show() {
      for (const returned of found) if (returned) await preview(returned).catch(notifyOf);
    },
  };
}
