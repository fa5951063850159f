import { fullName } from '../../connectors/link';
import { openBrowserEngine } from '../../database/duckdb.browser';
import { SluiceError } from '../../errors/sluice-error';
import { type BlobFile, BrowserDisk, claimScratch } from '../../files/disk.browser';
import { isMatch, namesFor } from '../../files/patterns';
import { copyNameOf, earlierCopyNameOf, parentCopyNameOf } from '../../flow/source-files';
import { type InDatabase, isInDatabase } from '../../nodes/in-database';
import { originNameOf, type SourceNode } from '../../nodes/source';
import { draftEvaluation } from '../../run/inspection/analyse';
import type { Tables, TableTarget } from '../../run/databases/tables';
import type { Evaluation } from '../../run/evaluation/evaluation';
import type { Job } from '../../run/jobs/job';
import type { RunFiles } from '../../run/evaluation/run-files';
import type { SourceFiles } from '../../run/sources/source-files';
import { JobRunner } from '../../run/jobs/job-runner';
import { EarlierRuns } from '../../run/workspace/earlier';
import { readState } from '../../run/workspace/first-release';
import type { Workspace } from '../../run/workspace/workspace';
import { keepInProject, store, storeNoun } from '../../workspace/active.browser';
import type { FileRecord, HeldFile } from '../../workspace/records';
import { openStored, workspaceIn } from '../../workspace/workspace.browser';
import { noCopy } from '../databases/refusals';
import { storageProblem } from '../state/storage-problem';
import type { FlowRef } from './requests';

// A worker's name is the one thing that it knows before its first message.
if (self.name) keepInProject(JSON.parse(self.name));

const scratch = claimScratch();

/** It is ready long before the database is. */
export let disk: Promise<BrowserDisk>;

/** A database that dies is replaced at once, with its disk, so keep neither beyond a job. */
export let jobRunner: Promise<JobRunner>;

function start(): void {
  const starting = scratch.then((folder) => openBrowserEngine(`opfs://${folder}/spill`, start));
  const duckdb = starting.then((parts) => parts.duckdb);
  disk = scratch.then((folder) => new BrowserDisk(folder, duckdb));
  jobRunner = Promise.all([starting, disk]).then(([{ engine }, own]) => new JobRunner(engine, own));
}

start();

/** Files that are still on their way into storage, or that found no room there. */
const unstored = new Map<string, FileRecord>();

const keyOf = (flowId: string, name: string): string => `${flowId}/${name}`;

export async function addFiles(
  flowId: string,
  files: readonly HeldFile[],
  mayStore?: () => Promise<void>,
): Promise<void> {
  const records = files.map(({ name, stamp, blob }) => ({ flowId, name, stamp, blob }));
  for (const record of records) unstored.set(keyOf(flowId, record.name), record);
  if (mayStore) await mayStore();
  const latest = (): FileRecord[] => records.filter((record) => unstored.get(keyOf(flowId, record.name)) === record);
  await store.saveFiles(latest());
  for (const { name } of latest()) unstored.delete(keyOf(flowId, name));
}

export function removeFiles(flowId: string, names: readonly string[]): Promise<void> {
  for (const name of names) unstored.delete(keyOf(flowId, name));
  return store.deleteFiles(flowId, names);
}

async function sourceFile(flowId: string, name: string, fetched?: FileRecord): Promise<BlobFile> {
  const record = unstored.get(keyOf(flowId, name)) ?? fetched ?? (await store.readFile(flowId, name));
  if (!record)
    throw new SluiceError({
      cause: `This ${storeNoun()} does not have the file ${name}.`,
      remedy: 'Drop it on the source, or choose it.',
    });
  return opened(record, name);
}

async function copyOf(flowId: string, node: SourceNode & InDatabase): Promise<FileRecord> {
  return (await store.readFile(flowId, copyNameOf(node))) ?? Promise.reject(new SluiceError(noCopy(node)));
}

const opened = async ({ blob, stamp }: FileRecord, name: string): Promise<BlobFile> =>
  (await disk).open(blob, name, stamp);

/** The targets' tables as their copies have them, or with `beforeLoad` as those had them before the last load. */
function tablesOf(flowId: string, beforeLoad: boolean): Tables {
  async function ownCopy(target: TableTarget): Promise<FileRecord> {
    return (beforeLoad && (await store.readFile(flowId, earlierCopyNameOf(target)))) || copyOf(flowId, target);
  }
  return {
    layout: async (target) => (await ownCopy(target)).copy?.layout,
    async rows(target, { table }) {
      const own = await ownCopy(target);
      const isOwn = own.copy?.layout && fullName(own.copy.layout) === table;
      if (isOwn && beforeLoad && own.name !== earlierCopyNameOf(target)) return undefined;
      const record = isOwn ? own : await store.readFile(flowId, parentCopyNameOf(target, table));
      return record && !record.copy?.isPartial ? opened(record, table) : undefined;
    },
  };
}

export const storedFile = async (id: string, name: string): Promise<BlobFile> =>
  openStored(store, id, name, await disk);

export const workspaceOf = (flowId: string): Workspace => workspaceIn(store, flowId, () => disk);

async function filesFitting(flowId: string, pattern: string): Promise<string[]> {
  const waiting = [...unstored.values()].flatMap((record) => (record.flowId === flowId ? record.name : []));
  return [...waiting, ...(await store.fileNames(flowId))].filter((name) => isMatch(name, pattern));
}

/** For one job. A source's files are fetched from storage together, as it asks for their names. */
export function sourcesOf(flowId: string): SourceFiles {
  const fetched = new Map<string, FileRecord>();
  return {
    source: async (node) =>
      isInDatabase(node)
        ? opened(await copyOf(flowId, node), originNameOf(node))
        : sourceFile(flowId, node.file ?? '', fetched.get(node.file ?? '')),
    async names({ files = [] }) {
      const names = await namesFor(files, (pattern) => filesFitting(flowId, pattern));
      const stored = names.filter((name) => !unstored.has(keyOf(flowId, name)));
      for (const record of await store.readFiles(flowId, stored)) if (record) fetched.set(record.name, record);
      return names;
    },
  };
}

/** Each file of a source, as if it were the source's only one. */
export const eachFileOf = async (node: SourceNode, { names }: SourceFiles): Promise<SourceNode[]> =>
  node.files?.length && names ? (await names(node)).map((file) => ({ ...node, file })) : [node];

/** What the flow's runs have left, or with `beforeLoad` what its last load found. */
export async function earlierRunsOf({ id, flow }: FlowRef, beforeLoad = false): Promise<EarlierRuns> {
  const workspace = workspaceOf(id);
  const state = await readState(workspace);
  return beforeLoad ? EarlierRuns.beforeLoad(workspace, state, id, flow) : new EarlierRuns(workspace, state, id, flow);
}

export const filesOf = async (of: FlowRef, beforeLoad = false): Promise<RunFiles> =>
  (await earlierRunsOf(of, beforeLoad)).files({ ...sourcesOf(of.id), tables: tablesOf(of.id, beforeLoad) });

/** The flow as it stands, on its files and on what its runs have left. */
export const draftOf = async (of: FlowRef, job: Job, beforeLoad = false): Promise<Evaluation> =>
  draftEvaluation(of.flow, await filesOf(of, beforeLoad), job);

export const explainedQuota = (error: unknown): unknown =>
  /quota/i.test(String(error)) ? new SluiceError(storageProblem(error), 'failed') : error;

export function explainFullDisk(error: unknown): never {
  throw explainedQuota(error);
}
