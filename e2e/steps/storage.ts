import type { Page } from '@playwright/test';

/** The IndexedDB database and the folder of tables, as plain data. A record's `blob` is its text. */
export interface StoredWorkspace {
  version: number;
  tables: Record<string, string>;
  stores: Record<string, { keyPath: string | string[]; indexes: string[]; records: Record<string, unknown>[] }>;
}

/** Writes a workspace without the app's code, as an earlier Sluice would have left it. */
export async function plantWorkspace(page: Page, workspace: StoredWorkspace) {
  await page.goto('./logo.svg');
  await page.evaluate(async ({ version, stores, tables }) => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('tables', { create: true });
    for (const [name, text] of Object.entries(tables)) {
      await new Blob([text])
        .stream()
        .pipeTo(await (await folder.getFileHandle(name, { create: true })).createWritable());
    }
    const request = indexedDB.open('sluice', version);
    request.onupgradeneeded = () => {
      for (const [name, { keyPath, indexes, records }] of Object.entries(stores)) {
        const store = request.result.createObjectStore(name, { keyPath });
        for (const index of indexes) store.createIndex(index, index);
        for (const record of records) {
          store.add(typeof record.blob === 'string' ? { ...record, blob: new Blob([record.blob]) } : record);
        }
      }
    };
    await new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror }));
    request.result.close();
  }, workspace);
}

/** How many records each store of the workspace holds, and how many files its folder of tables. */
export function recordCounts(page: Page) {
  return page.evaluate(async () => {
    const answer = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('sluice'));
    const counts: Record<string, number> = {};
    for (const name of database.objectStoreNames) {
      counts[name] = await answer(database.transaction(name).objectStore(name).count());
    }
    database.close();
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('tables', { create: true });
    counts.tables = (await Array.fromAsync(folder.keys())).length;
    return counts;
  });
}

/** Makes every tab's saves wait, as a slow disk would, until the answer is called. */
export async function stallSaves(page: Page) {
  const stall = await page.evaluateHandle(async () => {
    const state = { isOver: false };
    const request = indexedDB.open('sluice');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const flows = request.result.transaction('flows', 'readwrite').objectStore('flows');
    const keepBusy = () => (state.isOver ? request.result.close() : (flows.count().onsuccess = keepBusy));
    keepBusy();
    return state;
  });
  return () => stall.evaluate((state) => void (state.isOver = true));
}
