import type { Workspace } from '../run/workspace/workspace';
import type { EntryRecord } from './records';
import { storage } from './storage.browser';

export const entryAt = (flowId: string, path: string): Promise<EntryRecord | undefined> =>
  storage.entries.get([flowId, path]);

/** The part of a flow's workspace that the page can read too. */
export const textsOf = (flowId: string): Pick<Workspace, 'list' | 'text'> => ({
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

/** Does several reads on one state of the workspace. */
export const readTogether = <T>(read: () => Promise<T>): Promise<T> => storage.transaction('r', storage.entries, read);

export async function putEntry(
  flowId: string,
  path: string,
  content: Pick<EntryRecord, 'text' | 'file'>,
): Promise<void> {
  const { createdAt = Date.now() } = (await entryAt(flowId, path)) ?? {};
  await storage.entries.put({ flowId, path, createdAt, text: content.text, file: content.file });
}

/** The bytes of the tables and ledgers. A finished file moves here, so storing copies nothing. */
export const tableFolder = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('tables', { create: true });

export const newFileId = (flowId: string): string => `${flowId}_${crypto.randomUUID()}`;

export const flowIdOf = (fileId: string): string => fileId.slice(0, fileId.lastIndexOf('_'));
