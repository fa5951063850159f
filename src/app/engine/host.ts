import { openBrowserEngine } from '../../database/duckdb.browser';
import { SluiceError } from '../../errors/sluice-error';
import { type BlobFile, BrowserDisk, claimScratch } from '../../files/disk.browser';
import type { RunFiles } from '../../run/stage';
import { Workbench } from '../../run/workbench';
import type { FileRecord } from '../../workspace/records';
import { shelfOf, tableFolder, tableOn } from '../../workspace/shelf.browser';
import { storage } from '../../workspace/storage.browser';
import { refuseForStorage } from '../state/storage-problem';

const scratch = claimScratch();

/** It is ready long before the database is. */
export let disk: Promise<BrowserDisk>;

/** A database that dies is replaced at once, with its disk, so keep neither beyond a job. */
export let workbench: Promise<Workbench>;

function start(): void {
  const opened = scratch.then((folder) => openBrowserEngine(`opfs://${folder}/spill`, start));
  const duckdb = opened.then((parts) => parts.duckdb);
  disk = scratch.then((folder) => new BrowserDisk(folder, duckdb));
  workbench = Promise.all([opened, disk]).then(([{ engine }, own]) => new Workbench(engine, own));
}

start();

/** Files that are still on their way into storage, or that found no room there. */
const unstored = new Map<string, FileRecord>();

const keyOf = (flowId: string, name: string): string => `${flowId}/${name}`;

export async function addFile(flowId: string, name: string, stamp: string, blob: Blob): Promise<void> {
  const record = { flowId, name, stamp, blob };
  unstored.set(keyOf(flowId, name), record);
  await storage.files.put(record);
  if (unstored.get(keyOf(flowId, name)) === record) unstored.delete(keyOf(flowId, name));
}

async function sourceFile(flowId: string, name: string): Promise<BlobFile> {
  const record = unstored.get(keyOf(flowId, name)) ?? (await storage.files.get([flowId, name]));
  if (!record)
    throw new SluiceError({
      cause: `This browser does not have the file ${name}.`,
      remedy: 'Drop it on the source, or choose it.',
    });
  return (await disk).open(record.blob, name, record.stamp);
}

export async function storedFile(id: string, name: string): Promise<BlobFile> {
  const handle = await (await tableFolder()).getFileHandle(id).catch(() => {
    throw new SluiceError({
      cause: `This browser no longer has ${name}.`,
      remedy: 'Run the flow again, loading by replace.',
    });
  });
  return (await disk).open(await handle.getFile(), name, id);
}

export function filesOf(flowId: string, beforeLoad = false): RunFiles {
  return {
    source: ({ file = '' }) => sourceFile(flowId, file),
    async earlier(name) {
      const shelf = await shelfOf(flowId);
      const table = tableOn(beforeLoad ? { ...shelf, ...shelf.beforeLoad } : shelf, name);
      return table && storedFile(table.id, `${name}.csv`);
    },
  };
}

export function explainFullDisk(error: unknown): never {
  if (/quota/i.test(String(error))) refuseForStorage(error);
  throw error;
}
