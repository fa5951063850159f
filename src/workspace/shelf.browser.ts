import { SluiceError } from '../errors/sluice-error';
import { closeJournal } from './journal.browser';
import type { RunRecord, ShelfRecord, TableRecord } from './records';
import { storage } from './storage.browser';

/** The tables' bytes, each file named by its record's id. A finished file moves here, so storing copies nothing. */
export const tableFolder = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('tables', { create: true });

export const newTableId = (flowId: string): string => `${flowId}_${crypto.randomUUID()}`;

/** The file that has the offending cells of each row of an error table. */
export const marksIdOf = (tableId: string): string => `${tableId}-marks`;

const flowIdOf = (tableId: string): string => tableId.slice(0, tableId.lastIndexOf('_'));

const lockName = (flowId: string): string => `sluice-run-${flowId}`;

export const shelfOf = async (flowId: string): Promise<ShelfRecord> =>
  (await storage.shelves.get(flowId)) ?? { flowId, tables: {} };

/** By its own key only, since a target may be called "constructor". */
export const tableOn = ({ tables }: ShelfRecord, name: string): TableRecord | undefined =>
  Object.hasOwn(tables, name) ? tables[name] : undefined;

export const tableRecord = async (id: string): Promise<TableRecord | undefined> =>
  Object.values((await shelfOf(flowIdOf(id))).tables).find((table) => table.id === id);

export async function nextSession(flowId: string): Promise<number> {
  return ((await storage.runs.where({ flowId }).last())?.session ?? 0) + 1;
}

async function freeTablesOf(flowId: string): Promise<void> {
  const [folder, { tables, beforeLoad }] = [await tableFolder(), await shelfOf(flowId)];
  const needed = new Set(
    [...Object.values(tables), ...Object.values(beforeLoad?.tables ?? {})].flatMap(({ id }) => [id, marksIdOf(id)]),
  );
  const unneeded: string[] = [];
  for await (const id of folder.keys()) if (flowIdOf(id) === flowId && !needed.has(id)) unneeded.push(id);
  await Promise.allSettled(unneeded.map((id) => folder.removeEntry(id)));
}

/** Removes the files that no shelf lists, except those of a flow that is being run. */
export async function freeTables(): Promise<void> {
  const flowIds = new Set<string>();
  for await (const id of (await tableFolder()).keys()) flowIds.add(flowIdOf(id));
  for (const flowId of flowIds)
    await navigator.locks.request(lockName(flowId), { ifAvailable: true }, (lock) => lock && freeTablesOf(flowId));
}

/** Puts on record the runs that wrote to Govern and ended with their tab. It waits for any that is still under way. */
export async function recoverRuns(): Promise<void> {
  const flowIds = new Set((await storage.journal.toCollection().primaryKeys()).map(([flowId]) => flowId));
  await Promise.all([...flowIds].map((id) => navigator.locks.request(lockName(id), () => closeJournal(id))));
}

const TIDYING = 2000;

/** Does `work` while no other tab changes this flow's shelf, and then frees what the shelf no longer lists. */
export async function aloneWith<T>(flowId: string, work: () => Promise<T>): Promise<T> {
  try {
    return await navigator.locks.request(lockName(flowId), { signal: AbortSignal.timeout(TIDYING) }, async () => {
      await closeJournal(flowId);
      // Where tidying fails, the journal stays for the next try, and the work's own outcome stands.
      return work().finally(() =>
        closeJournal(flowId)
          .catch(console.warn)
          .then(() => freeTablesOf(flowId)),
      );
    });
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== 'TimeoutError') throw error;
    throw new SluiceError({ cause: 'This flow is being run in another tab.', remedy: 'Wait for that run to end.' });
  }
}

/** Puts a run and its tables, whose files are in place, on the shelf: all of them, or none. */
export function storeRun(run: RunRecord, written: readonly TableRecord[]): Promise<void> {
  const { flowId, session } = run;
  return storage.transaction('rw', storage.shelves, storage.runs, async () => {
    const shelf = await shelfOf(flowId);
    await storage.runs.add(run);
    const tables = { ...shelf.tables, ...Object.fromEntries(written.map((table) => [table.name, table])) };
    const beforeLoad = run.status === 'error' ? shelf.beforeLoad : { session, tables: shelf.tables };
    await storage.shelves.put({ flowId, tables, beforeLoad });
  });
}

export function undoLoad(flowId: string): Promise<void> {
  return storage.transaction('rw', storage.shelves, storage.runs, async () => {
    const { beforeLoad } = await shelfOf(flowId);
    if (!beforeLoad)
      throw new SluiceError({ cause: 'There is no load to undo.', remedy: 'Only the last load can be undone, once.' });
    await storage.runs
      .where({ flowId })
      .and(({ session }) => session >= beforeLoad.session)
      .modify({ undone: true });
    await storage.shelves.put({ flowId, tables: beforeLoad.tables });
  });
}
