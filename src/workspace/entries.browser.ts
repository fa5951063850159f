// The flows' workspaces in the browser's storage.
import type { StoredFile } from '../files/disk';
import type { Change } from '../run/workspace/workspace';
import type { EntryRecord } from './records';
import { storage } from './storage.browser';
import { flowIdOf, type Store } from './store';

export const entryAt = (flowId: string, path: string): Promise<EntryRecord | undefined> =>
  storage.entries.get([flowId, path]);

export const textsOf: Store['texts'] = (flowId) => ({
  keepsHistory: false,
  text: async (path) => (await entryAt(flowId, path))?.text,
  async list(folder) {
    const start = folder && `${folder}/`;
    const keys = await storage.entries
      .where('[flowId+path]')
      .between([flowId, start], [flowId, `${start}\uFFFF`])
      .primaryKeys();
    return keys.map(([, path]) => path.slice(start.length)).filter((name) => !name.includes('/'));
  },
});

/** The bytes of the tables and ledgers. A finished file moves here, so storing copies nothing. */
export const tableFolder = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('tables', { create: true });

/** It moves the files in under new names, and then lists them in one transaction. */
export const commit: Store['commit'] = async (flowId, changes, _subject, disk) => {
  const ids = new Map<StoredFile, string>();
  for (const change of changes) {
    if (!('content' in change) || typeof change.content === 'string' || ids.has(change.content)) continue;
    const id = `${flowId}_${crypto.randomUUID()}`;
    await disk?.moveOut(change.content, await tableFolder(), id);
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
      const [content, { createdAt = Date.now() } = {}] = [contents[i], await entryAt(flowId, path)];
      if (content) await storage.entries.put({ flowId, path, createdAt, text: content.text, file: content.file });
      else await storage.entries.delete([flowId, path]);
    }
  });
};

export const runLock = (flowId: string): string => `sluice-run-${flowId}`;

export async function freeTablesOf(flowId: string): Promise<void> {
  const [folder, needed] = [await tableFolder(), new Set<string | undefined>()];
  await storage.entries
    .where('file')
    .startsWith(`${flowId}_`)
    .eachKey((file) => needed.add(file as string));
  const unneeded: string[] = [];
  for await (const id of folder.keys()) if (flowIdOf(id) === flowId && !needed.has(id)) unneeded.push(id);
  await Promise.allSettled(unneeded.map((id) => folder.removeEntry(id)));
}

/** Removes the files that no entry lists, except those of a flow that is being run. */
export async function freeTables(): Promise<void> {
  const flowIds = new Set<string>();
  for await (const id of (await tableFolder()).keys()) flowIds.add(flowIdOf(id));
  for (const flowId of flowIds)
    await navigator.locks.request(runLock(flowId), { ifAvailable: true }, (lock) => lock && freeTablesOf(flowId));
}
