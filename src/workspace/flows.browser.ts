import { type Flow, FLOW_VERSION } from '../flow/flow';
import { neededFiles } from '../flow/source-files';
import type { RunRecord } from '../run/workspace/runs';
import { freeTables } from './lock.browser';
import type { CopyFacts, FileRecord, FlowRecord, HeldFile } from './records';
import { latestRuns } from './runs.browser';
import { storage } from './storage.browser';

const DELETED_KEPT_FOR = 24 * 60 * 60 * 1000;

export interface StoredFlow {
  record?: FlowRecord;
  /** The stamps of its files, by name. */
  stamps: Record<string, string>;
  copies?: Record<string, CopyFacts>;
}

export function readFlow(id: string): Promise<StoredFlow> {
  return storage.transaction('r', storage.flows, storage.files, async () => {
    const files = await storage.files.where({ flowId: id }).toArray();
    const stamps = Object.fromEntries(files.map(({ name, stamp }) => [name, stamp]));
    const copies = Object.fromEntries(files.flatMap(({ name, copy }) => (copy ? [[name, copy]] : [])));
    return { record: await storage.flows.get(id), stamps, copies };
  });
}

export const readFile = (flowId: string, name: string): Promise<FileRecord | undefined> =>
  storage.files.get([flowId, name]);

export const readFiles = (flowId: string, names: readonly string[]): Promise<(FileRecord | undefined)[]> =>
  storage.files.bulkGet(names.map((name) => [flowId, name]));

export const fileNames = async (flowId: string): Promise<string[]> =>
  (await storage.files.where({ flowId }).primaryKeys()).map(([, name]) => name);

/** All or none. Each transaction has every open tab read the flow's files anew. */
export const saveFiles = (records: readonly FileRecord[]): Promise<unknown> =>
  storage.transaction('rw', storage.files, () => storage.files.bulkPut(records));

export const deleteFiles = (flowId: string, names: readonly string[]): Promise<void> =>
  storage.files.bulkDelete(names.map((name) => [flowId, name]));

export interface ListedFlow extends FlowRecord {
  lastRun?: RunRecord;
}

/** Every flow, the deleted too, with the one last changed or run first. */
export async function listFlows(): Promise<ListedFlow[]> {
  const flows = await Promise.all(
    (await storage.flows.toArray()).map(async (record) => {
      const [lastRun] = await latestRuns(record.id, 1);
      return { ...record, lastRun, updatedAt: Math.max(record.updatedAt, lastRun?.startedAt ?? 0) };
    }),
  );
  return flows.sort((a, b) => b.updatedAt - a.updatedAt);
}

/** Stores the revision after `base`. It stores nothing, and answers false, where another tab has done so first. */
export function saveFlow(id: string, flow: Flow, base: number): Promise<boolean> {
  return storage.transaction('rw', storage.flows, async () => {
    const record = await storage.flows.get(id);
    if (record && record.revision !== base) return false;
    await storage.flows.put({ id, flow, revision: base + 1, updatedAt: Date.now() });
    return true;
  });
}

export async function renameFlow(id: string, name: string): Promise<void> {
  await storage.flows.where({ id }).modify((record) => {
    Object.assign(record, { flow: { ...record.flow, name }, revision: record.revision + 1, updatedAt: Date.now() });
  });
}

/** Stores `flow` as a new flow, and answers with its id. Its files come from `unstored`, else from the flow `from`. */
export function copyFlow(from: string, flow: Flow, unstored: HeldFile[]): Promise<string> {
  return storage.transaction('rw', storage.flows, storage.files, async () => {
    const id = crypto.randomUUID();
    const held = [...unstored.map(({ name }) => name), ...(await fileNames(from))];
    for (const name of neededFiles(flow, held)) {
      const file = unstored.find((other) => other.name === name) ?? (await readFile(from, name));
      if (file) await storage.files.add({ flowId: id, name, stamp: file.stamp, blob: file.blob, copy: file.copy });
    }
    await saveFlow(id, flow, 0);
    return id;
  });
}

export async function setDeleted(id: string, isDeleted: boolean): Promise<void> {
  await storage.flows.update(id, { deletedAt: isDeleted ? Date.now() : undefined });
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
    if (!record || Date.now() - (record.deletedAt ?? Infinity) > DELETED_KEPT_FOR) return deleteRecords(id);
    // A later Sluice may name its files in ways that this one cannot see.
    if (record.flow.version > FLOW_VERSION) return;
    const held = await fileNames(id);
    const needed = new Set(neededFiles(record.flow, held));
    await deleteFiles(
      id,
      held.filter((name) => !needed.has(name)),
    );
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
