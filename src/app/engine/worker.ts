import { expose } from 'comlink';
import { isCancellation, locate } from '../../errors/sluice-error';
import { warmParser } from '../../expression/parse';
import { blobOf } from '../../files/disk.browser';
import { previewFile, previewOwnCsv } from '../../files/read';
import type { OutputTable, WriteOptions } from '../../files/table';
import { writeTable } from '../../files/write';
import type { SourceNode } from '../../nodes/source';
import { analyse, nodeNamed } from '../../run/inspection/analyse';
import { effectInFlow, tryRules } from '../../run/inspection/effect';
import type { Job, JobOptions } from '../../run/jobs/job';
import { keyMatches } from '../../run/inspection/key-matches';
import { scriptOf } from '../../run/portable/script';
import { reviewOf } from '../../run/inspection/review';
import { describeSource } from '../../run/sources/source';
import { testBuiltIn, testService } from '../../run/inspection/trials';
import type { Turn } from '../../run/jobs/queue';
import { PASSING } from '../../run/jobs/job-runner';
import { undoLoad } from '../../run/workspace/undo';
import { explainRun } from '../../run/workspace/versions';
import { isForSpreadsheet } from '../../run/loading/writing';
import type { BuiltIn } from '../../services/built-in/service';
import { builtInNamed } from '../../services/lookup';
import { aloneWith } from '../../workspace/lock.browser';
import { tableRecord } from '../../workspace/tables.browser';
import { refuseForStorage } from '../state/storage-problem';
import { databaseApi } from './databases';
import { keepErrorsWhole } from './errors-across';
import { governApi } from './govern-api';
import {
  addFiles,
  disk,
  draftOf,
  eachFileOf,
  explainFullDisk,
  filesOf,
  removeFiles,
  sourcesOf,
  storedFile,
  jobRunner,
  workspaceOf,
} from './host';
import { holdLifeline } from './lifeline';
import { fixingApi } from './fixing';
import { profileApi } from './profile-api';
import { mergedRows } from './merged';
import { gatewayOfRun, gatewayOfTest } from './gateway';
import type { EngineApi } from './protocol';
import { report } from './report';
import { publishInBrowser, runInBrowser } from './run';
import { isWhole, twins, withListing } from './tables';
import { transferApi } from './transfer';
import { warmUp } from './warm-up';

/** A download's file must outlast the browser's copying of it. */
const DOWNLOAD_LIFE = 600_000;

const latest = new Map<string, AbortController>();

/** Take it as a call arrives, so that a `cancel` reaches work that has no job yet. */
function nextSignal(purpose: string): AbortSignal {
  const own = new AbortController();
  latest.get(purpose)?.abort();
  latest.set(purpose, own);
  return own.signal;
}

/** A job that cancels the one before it with the same purpose. */
async function superseding<T>(purpose: string, options: JobOptions & Turn, work: (job: Job) => Promise<T>): Promise<T> {
  const signal = nextSignal(purpose);
  return (await jobRunner).job(purpose, { ...options, signal }, work);
}

async function downloadOf(table: OutputTable, name: string, options: WriteOptions, { host }: Job): Promise<Blob> {
  const file = await writeTable(table, name, options, host).catch(explainFullDisk);
  setTimeout(() => void host.disk.remove(file), DOWNLOAD_LIFE);
  return blobOf(file);
}

const api: EngineApi = {
  ...profileApi,
  ...transferApi,
  ...governApi(nextSignal),
  ...databaseApi(nextSignal),
  ...fixingApi(superseding),
  ready: () => jobRunner.then(() => undefined),
  addFiles: (...given) => addFiles(...given).catch(refuseForStorage),
  removeFiles,

  async previewFile(file, read = {}) {
    const own = await disk;
    return previewFile(own.open(file, file.name, crypto.randomUUID()), read, { disk: own });
  },

  preview({ id, flow }, name) {
    const node: SourceNode = nodeNamed(flow, name);
    return locate({ node: name, field: 'file' }, async () => {
      const [first = node] = await eachFileOf(node, sourcesOf(id));
      const [file, host] = [await sourcesOf(id).source(first), { disk: await disk }];
      return node.connection ? previewOwnCsv(file, host) : previewFile(file, node.read ?? {}, host);
    });
  },

  describeSource: async ({ id, flow }, name) =>
    (await jobRunner).job('describe', {}, (job) => describeSource(nodeNamed(flow, name), sourcesOf(id), job, true)),

  describeSourceExactly: async ({ id, flow }, name) =>
    (await jobRunner).idleJob('describe', { signal: nextSignal(`describe ${name}`) }, (job) =>
      describeSource(nodeNamed(flow, name), sourcesOf(id), job),
    ),

  analyse: (of, onProgress) =>
    superseding('analyse', { onProgress, priority: 'draft' }, async (job) => analyse(of.flow, await filesOf(of), job)),

  effect: ({ id, flow }, rule, window, onCounts) =>
    superseding('effect', { priority: 'urgent' }, async (job) =>
      effectInFlow(nodeNamed(flow, rule), window, await draftOf({ id, flow }, job), onCounts),
    ),

  keyMatches: (of, lookup, limit) =>
    superseding('effect', {}, async (job) => keyMatches(nodeNamed(of.flow, lookup), limit, await draftOf(of, job))),

  review: (of, node, limit) =>
    superseding(`${PASSING}review`, {}, async (job) =>
      reviewOf(nodeNamed(of.flow, node), limit, await draftOf(of, job)),
    ),

  tryRules: async ({ id, flow }, after, rules, window) =>
    (await jobRunner).job('try', {}, async (job) =>
      tryRules(rules, nodeNamed(flow, after), window, await draftOf({ id, flow }, job)),
    ),

  run: (of, onProgress, supplied, python) =>
    runInBrowser(of, { onProgress, now: of.now, signal: nextSignal(`run ${of.id}`) }, supplied, () =>
      gatewayOfRun(of, supplied, python),
    ),
  publishRest: async (of, supplied, python) =>
    publishInBrowser(of, { signal: nextSignal(`run ${of.id}`) }, supplied, await gatewayOfRun(of, supplied, python)),
  async testService(service, use, supplied, python) {
    if (typeof service === 'string')
      return superseding('test', {}, ({ db }) => testBuiltIn(builtInNamed(service) as BuiltIn, use, db));
    const signal = nextSignal('test');
    return testService(service, use, await gatewayOfTest(service, supplied, python), signal);
  },
  cancelTest: async () => latest.get('test')?.abort(),
  merged: (of, node, session) =>
    superseding(`${PASSING}merge`, {}, async (job) =>
      downloadOf(await mergedRows(of, node, session, job), node, { format: 'csv', forSpreadsheet: true }, job),
    ),
  script: ({ id, flow }, dialect) =>
    superseding(`${PASSING}script`, {}, (job) => scriptOf(flow, sourcesOf(id), dialect, job)),
  undoLoad: (flowId, session) => aloneWith(flowId, () => undoLoad(workspaceOf(flowId), { session })),
  explainRun: (flowId, session, signed) => aloneWith(flowId, () => explainRun(workspaceOf(flowId), session, signed)),
  report,
  async cancel() {
    for (const work of latest.values()) work.abort();
    (await jobRunner).cancel();
  },

  shape: (table, view) => withListing(table, view, (listing) => listing.shape()),
  page: (table, view, offset, limit) => withListing(table, view, (listing) => listing.page(offset, limit)),
  twins,
  formulaRows: (table) => withListing(table, {}, (listing) => listing.formulaRows()),

  async download(table, view, name, options) {
    const record = 'stored' in table && isWhole(view) ? await tableRecord(table.stored) : undefined;
    const isCsv = options.format === 'csv' && options.delimiter !== ';';
    if (record && isCsv && isForSpreadsheet(record) === (options.forSpreadsheet ?? false))
      return (await storedFile(record.id, name)).blob;
    return withListing(table, view, (listing, job) => downloadOf(listing.table, name, options, job));
  },
};

keepErrorsWhole();
expose(api);
holdLifeline();
void jobRunner.then(warmParser);
// The first analysis ends it, and frees what it holds.
superseding('analyse', {}, warmUp).catch((error: unknown) => isCancellation(error) || console.warn(error));
