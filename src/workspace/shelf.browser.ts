import { SluiceError } from '../errors/sluice-error';
import type { RunRecord, ShelfRecord, TableRecord } from './records';
import { storage } from './storage.browser';

const TABLES = [storage.shelves, storage.contents, storage.runs];

export const shelfOf = async (flowId: string): Promise<ShelfRecord> =>
  (await storage.shelves.get(flowId)) ?? { flowId, tables: {} };

/** By its own key only, since a target may be called "constructor". */
export const tableOn = ({ tables }: ShelfRecord, name: string): TableRecord | undefined =>
  Object.hasOwn(tables, name) ? tables[name] : undefined;

export async function tableRecord(id: string): Promise<TableRecord | undefined> {
  const content = await storage.contents.get(id);
  return content && Object.values((await shelfOf(content.flowId)).tables).find((table) => table.id === id);
}

export async function nextSession(flowId: string): Promise<number> {
  const last = await storage.runs.where('[flowId+session]').between([flowId, 0], [flowId, Infinity]).last();
  return (last?.session ?? 0) + 1;
}

/** Does `work` while no other tab runs this flow. */
export function aloneWith<T>(flowId: string, work: () => Promise<T>): Promise<T> {
  return navigator.locks.request(`sluice-run-${flowId}`, { ifAvailable: true }, (lock) => {
    if (lock) return work();
    throw new SluiceError({ cause: 'This flow is being run in another tab.', remedy: 'Wait for that run to end.' });
  });
}

async function putShelf(shelf: ShelfRecord): Promise<void> {
  await storage.shelves.put(shelf);
  const needed = new Set(
    [shelf.tables, shelf.beforeLoad?.tables ?? {}].flatMap((tables) => Object.values(tables).map(({ id }) => id)),
  );
  const stored = await storage.contents.where({ flowId: shelf.flowId }).primaryKeys();
  await storage.contents.bulkDelete(stored.filter((id) => !needed.has(id)));
}

/** Stores a run and its tables in one transaction: all of it, or none. */
export function storeRun(run: RunRecord, written: readonly { record: TableRecord; blob: Blob }[]): Promise<void> {
  const { flowId, session } = run;
  return storage.transaction('rw', TABLES, async () => {
    const shelf = await shelfOf(flowId);
    await storage.contents.bulkAdd(written.map(({ record, blob }) => ({ id: record.id, flowId, blob })));
    await storage.runs.add(run);
    const tables = { ...shelf.tables, ...Object.fromEntries(written.map(({ record }) => [record.name, record])) };
    await putShelf({
      flowId,
      tables,
      beforeLoad: run.status === 'error' ? shelf.beforeLoad : { session, tables: shelf.tables },
    });
  });
}

export function undoLoad(flowId: string): Promise<void> {
  return storage.transaction('rw', TABLES, async () => {
    const { beforeLoad } = await shelfOf(flowId);
    if (!beforeLoad)
      throw new SluiceError({ cause: 'There is no load to undo.', remedy: 'Only the last load can be undone, once.' });
    await storage.runs
      .where('[flowId+session]')
      .between([flowId, beforeLoad.session], [flowId, Infinity])
      .modify({ undone: true });
    await putShelf({ flowId, tables: beforeLoad.tables });
  });
}
