import { SluiceError } from '../errors/sluice-error';
import type { BlobFile, BrowserDisk } from '../files/disk.browser';
import type { Workspace } from '../run/workspace/workspace';
import type { Store } from './store';

export async function openStored(store: Store, id: string, name: string, disk: BrowserDisk): Promise<BlobFile> {
  const blob = await store.bytes(id);
  if (blob) return disk.open(blob, name, id);
  throw new SluiceError({ cause: `Sluice no longer has ${name}.`, remedy: 'Run the flow again, loading by replace.' });
}

/** A flow's workspace, for the engine's worker. */
export const workspaceIn = (store: Store, flowId: string, disk: () => Promise<BrowserDisk>): Workspace => ({
  ...store.texts(flowId),
  async open(path) {
    const id = await store.fileId(flowId, path);
    if (id !== undefined) return openStored(store, id, path, await disk());
    const text = await store.texts(flowId).text(path);
    return text === undefined ? undefined : (await disk()).open(new Blob([text]), path, crypto.randomUUID());
  },
  commit: async (changes, subject) => store.commit(flowId, changes, subject, await disk()),
});
