import type { Table } from 'dexie';
import { RUNS } from '../run/workspace/layout';
import { readRun, type RunRecord, sessionsIn } from '../run/workspace/runs';
import { commit, entryAt, freeTablesOf, tableFolder, textsOf } from './entries.browser';
import { fileNames, purgeFlow, readFlow, saveFlow } from './flows.browser';
import { storage } from './storage.browser';
import type { Library, ListedRuns, Store } from './store';

const LIBRARY = ['services', 'serviceRules', 'scripts', 'rules'] as const;

const readLibrary = (): Promise<Library> =>
  storage.transaction('r', LIBRARY, async () => ({
    services: await storage.services.toArray(),
    serviceRules: await storage.serviceRules.toArray(),
    scripts: await storage.scripts.toArray(),
    rules: await storage.rules.toArray(),
  }));

const editLibrary: Store['editLibrary'] = (edit) =>
  storage.transaction('rw', LIBRARY, async () => {
    const before = await readLibrary();
    const after = structuredClone(before);
    const result = edit(after);
    for (const name of LIBRARY.filter((one) => JSON.stringify(before[one]) !== JSON.stringify(after[one]))) {
      const table: Table = storage.table(name);
      await table.clear();
      await table.bulkPut(after[name]);
    }
    return result;
  });

async function lastRunOf(flowId: string): Promise<RunRecord | undefined> {
  const session = (await sessionsIn(textsOf(flowId))).at(-1);
  return session === undefined ? undefined : readRun(textsOf(flowId), session);
}

async function listRuns(only: string, most: number): Promise<ListedRuns> {
  const flows = await storage.flows.filter(({ deletedAt }) => deletedAt === undefined).toArray();
  const names = Object.fromEntries(flows.map(({ id, flow }) => [id, flow.name]));
  const keys = (await storage.entries.orderBy('createdAt').reverse().primaryKeys()).filter(
    ([flowId, path]) => path.startsWith(RUNS) && Object.hasOwn(names, flowId) && (!only || flowId === only),
  );
  const entries = await storage.entries.bulkGet(keys.slice(0, most));
  return { names, runs: entries.flatMap((entry) => (entry?.text ? (JSON.parse(entry.text) as RunRecord) : [])) };
}

/** IndexedDB, and the site's private file system. */
export const browserStore: Store = {
  listFlows: async () =>
    Promise.all((await storage.flows.toArray()).map(async (one) => ({ ...one, lastRun: await lastRunOf(one.id) }))),
  readFlow,
  saveFlow,
  async setDeleted(id, isDeleted) {
    await storage.flows.update(id, { deletedAt: isDeleted ? Date.now() : undefined });
  },
  purgeFlow,

  fileNames,
  readFile: (flowId, name) => storage.files.get([flowId, name]),
  readFiles: (flowId, names) => storage.files.bulkGet(names.map((name) => [flowId, name])),
  // Each transaction has every open tab read the flow's files anew.
  async saveFiles(records) {
    await storage.transaction('rw', storage.files, () => storage.files.bulkPut(records));
  },
  deleteFiles: (flowId, names) => storage.files.bulkDelete(names.map((name) => [flowId, name])),

  listRuns,
  texts: textsOf,
  paths: async (flowId) => (await storage.entries.where({ flowId }).primaryKeys()).map(([, path]) => path),
  fileId: async (flowId, path) => (await entryAt(flowId, path))?.file,
  bytes: async (id) =>
    (await tableFolder()).getFileHandle(id).then(
      (handle) => handle.getFile(),
      () => undefined,
    ),
  readTogether: (read) => storage.transaction('r', storage.entries, read),
  hold: (flowId, work) => work().finally(() => freeTablesOf(flowId).catch(console.warn)),
  commit,

  readLibrary,
  editLibrary,
};
