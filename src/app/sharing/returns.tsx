import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import { idOf } from '../../nodes/stewardship';
import { store, storeNoun } from '../../workspace/active.browser';
import { engine } from '../engine/client';
import type { OwnerFile } from '../engine/fixing';
import { useFlow } from '../state/flow-store';
import { designerOf, navigate } from '../state/route';
import { openDialog } from '../ui/dialogs';
import { notify, notifyOf, withdraw } from '../ui/notices';
import type { Receiver } from './ReturnDialog';

/** An older file has the target's name in place of its id. */
function targetIn(flow: Flow, id: string): string | undefined {
  const { targets } = new Graph(flow);
  return (targets.find((target) => idOf(target) === id) ?? targets.find(({ name }) => name === id))?.name;
}

/** The flow that sent the file. Where this browser does not have it, the open flow may be a copy of it. */
async function receiverOf({ file, sheets }: OwnerFile): Promise<Receiver> {
  const open = useFlow.getState();
  const flows = [open, ...(await store.listFlows()).filter(({ deletedAt }) => !deletedAt)];
  const sender = flows.find(({ id }) => id === sheets[0]?.flowId);
  const { id, flow } = sender ?? open;
  const placed = sheets.map(({ target, read }) => {
    if (target === undefined) {
      throw new SluiceError({
        cause: `${file.name} was sent to an owner, but has lost its "Do not change" column, which says which record each line is.`,
        remedy: 'Ask for the file with that column, or send a new one.',
      });
    }
    const found = id && targetIn(flow, target);
    if (found) return { target: found, read };
    throw new SluiceError(
      sender
        ? {
            cause: `${file.name} holds corrections for ${target}, which is no target of ${flow.name} any more.`,
            remedy: 'Put that target back, or send a new file.',
          }
        : {
            cause: `${file.name} holds corrections for ${target}, and its flow is not in this ${storeNoun()}.`,
            remedy: 'Open that flow with its data, and drop the file again.',
          },
    );
  });
  return { flowId: id, isSender: sender !== undefined, sheets: placed };
}

async function preview(returned: OwnerFile): Promise<void> {
  const [receiver, { ReturnDialog }] = await Promise.all([receiverOf(returned), import('./ReturnDialog')]);
  navigate(designerOf(receiver.flowId));
  openDialog((close) => <ReturnDialog {...receiver} file={returned.file} close={close} />);
}

const NOTICEABLE_WAIT = 400;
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
  const text = `Opening ${listed(
    files.map(({ name }) => name),
    'and',
    2,
  )}…`;
  const timer = setTimeout(() => notify({ text }), NOTICEABLE_WAIT);
  const found = await Promise.all(files.map(recognised));
  clearTimeout(timer);
  withdraw(text);
  return {
    others: files.filter((_, i) => !found[i]),
    async show() {
      for (const returned of found) if (returned) await preview(returned).catch(notifyOf);
    },
  };
}
