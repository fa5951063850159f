// Flows and their files in the browser's storage.
import { type Flow, FLOW_VERSION } from '../flow/flow';
import { isCopyName, neededFiles } from '../flow/source-files';
import { freeTables } from './entries.browser';
import { storage } from './storage.browser';
import { DELETED_KEPT_FOR, type StoredFlow } from './store';

export function readFlow(id: string): Promise<StoredFlow> {
  return storage.transaction('r', storage.flows, storage.files, async () => {
    const files = await storage.files.where({ flowId: id }).toArray();
    const stamps = Object.fromEntries(files.map(({ name, stamp }) => [name, stamp]));
    const copies = Object.fromEntries(files.flatMap(({ name, copy }) => (copy ? [[name, copy]] : [])));
    return { record: await storage.flows.get(id), stamps, copies };
  });
}

export const fileNames = async (flowId: string): Promise<string[]> =>
  (await storage.files.where({ flowId }).primaryKeys()).map(([, name]) => name);

export function saveFlow(id: string, flow: Flow, base: number): Promise<number | undefined> {
  return storage.transaction('rw', storage.flows, async () => {
    const record = await storage.flows.get(id);
    if (record && record.revision !== base) return undefined;
    await storage.flows.put({ id, flow, revision: base + 1, updatedAt: Date.now() });
    return base + 1;
  });
}

const deleteFilesOf = async (flowId: string, goes: (name: string) => boolean): Promise<void> =>
  storage.files.bulkDelete((await fileNames(flowId)).filter(goes).map((name) => [flowId, name]));

export const forgetConsent = (flowId: string): Promise<void> => storage.consents.delete(flowId);

/** Drops what this browser keeps for itself of a project's flow. */
export async function forgetFlow(flowId: string): Promise<void> {
  await Promise.all([
    storage.profiles.where({ flowId }).delete(),
    forgetConsent(flowId),
    deleteFilesOf(flowId, isCopyName),
  ]);
}

function deleteRecords(id: string): Promise<void> {
  return storage.transaction('rw', storage.tables, async () => {
    await storage.flows.delete(id);
    for (const table of storage.tables)
      if ([table.schema.primKey, ...table.schema.indexes].some(({ name }) => name === 'flowId'))
        await table.where({ flowId: id }).delete();
  });
}

export async function purgeFlow(id: string): Promise<void> {
  await deleteRecords(id);
  await freeTables();
}

const lockName = (id: string): string => `sluice-open-flow-${id}`;

/**
 * Keeps tidying off a flow, in every tab, until the answer is called or the tab ends.
 * While a flow is open, undo can bring back a source whose file looks unused.
 */
export function markOpen(id: string): () => void {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  void navigator.locks.request(lockName(id), { mode: 'shared' }, () => released).then(() => tidyUnlessOpen(id));
  return release;
}

function tidyFlow(id: string): Promise<void> {
  return storage.transaction('rw', storage.tables, async () => {
    const record = await storage.flows.get(id);
    // Without a record it may be a project's flow, whose copies, profiles and consent are here.
    if (!record) return deleteFilesOf(id, (name) => !isCopyName(name));
    if (Date.now() - (record.deletedAt ?? Infinity) > DELETED_KEPT_FOR) return deleteRecords(id);
    // A later Sluice may name its files in ways that this one cannot see.
    if (record.flow.version > FLOW_VERSION) return;
    const needed = new Set(neededFiles(record.flow, await fileNames(id)));
    await deleteFilesOf(id, (name) => !needed.has(name));
  });
}

/** It never rejects: tidying only frees space, and gets another chance. */
export async function tidyUnlessOpen(id: string): Promise<void> {
  await navigator.locks
    .request(lockName(id), { ifAvailable: true }, (lock) => lock && tidyFlow(id))
    .catch(console.warn);
}

/** Frees flows that were deleted over a day ago, and files that no flow needs. */
export async function tidyWorkspace(): Promise<void> {
  const fileKeys = await storage.files.toCollection().primaryKeys();
  const ids = new Set([...(await storage.flows.toCollection().primaryKeys()), ...fileKeys.map(([id]) => id)]);
  for (const id of ids) await tidyUnlessOpen(id);
  await freeTables();
}
