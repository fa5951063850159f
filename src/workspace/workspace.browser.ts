import { SluiceError } from '../errors/sluice-error';
import type { StoredFile } from '../files/disk';
import type { BlobFile, BrowserDisk } from '../files/disk.browser';
import type { Change, Workspace } from '../run/workspace/workspace';
import { entryAt, newFileId, putEntry, tableFolder, textsOf } from './entries.browser';
import type { EntryRecord } from './records';
import { storage } from './storage.browser';

export async function openStored(id: string, name: string, disk: BrowserDisk): Promise<BlobFile> {
  const handle = await (await tableFolder()).getFileHandle(id).catch(() => {
    throw new SluiceError({
      cause: `This browser no longer has ${name}.`,
      remedy: 'Run the flow again, loading by replace.',
    });
  });
  return disk.open(await handle.getFile(), name, id);
}

/** A flow's workspace in the browser. A commit moves its files in under new names, and then lists them in one transaction. */
export function browserWorkspace(flowId: string, disk: () => Promise<BrowserDisk>): Workspace {
  async function open(path: string): Promise<StoredFile | undefined> {
    const { text, file } = (await entryAt(flowId, path)) ?? {};
    if (file !== undefined) return openStored(file, path, await disk());
    return text === undefined ? undefined : (await disk()).open(new Blob([text]), path, crypto.randomUUID());
  }

  async function commit(changes: readonly Change[]): Promise<void> {
    const ids = new Map<StoredFile, string>();
    for (const change of changes) {
      if (!('content' in change) || typeof change.content === 'string' || ids.has(change.content)) continue;
      const id = newFileId(flowId);
      await (await disk()).moveOut(change.content, await tableFolder(), id);
      ids.set(change.content, id);
    }
    async function contentOf(change: Change): Promise<Pick<EntryRecord, 'text' | 'file'> | undefined> {
      if ('remove' in change) return undefined;
      if (!('content' in change)) return entryAt(flowId, 'copyOf' in change ? change.copyOf : change.movedFrom);
      return typeof change.content === 'string' ? { text: change.content } : { file: ids.get(change.content) };
    }
    await storage.transaction('rw', storage.entries, async () => {
      const contents = await Promise.all(changes.map(contentOf));
      for (const [i, { path }] of changes.entries()) {
        const content = contents[i];
        await (content ? putEntry(flowId, path, content) : storage.entries.delete([flowId, path]));
      }
    });
  }
  return { ...textsOf(flowId), keepsHistory: false, open, commit };
}
