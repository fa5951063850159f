import { printFlow } from '../../flow/flow-file';
import { withoutQuotedData } from '../../flow/quoted-data';
import { filesAmong, filesOf } from '../../flow/source-files';
import { runPath } from '../../run/workspace/layout';
import { readRun, sessionsIn } from '../../run/workspace/runs';
import { asJson } from '../../run/workspace/state';
import { hostedAt } from '../../services/definition';
import { runLock } from '../entries.browser';
import { printLibrary } from '../library-file';
import * as layout from '../project/layout';
import type { FlowRecord } from '../records';
import type { Store } from '../store';
import type { Bundle } from './bundle';
import { runWithoutData } from './without-data';

export interface ExportChoice {
  /** One flow's id. Otherwise all the flows that are not deleted, and the whole library. */
  only?: string;
  withData: boolean;
}

type Put = (path: string, content: Blob | string | undefined) => void;

async function packWhole(store: Store, { id, flow }: FlowRecord, put: Put): Promise<void> {
  put(layout.flowPath(id), printFlow(flow));
  const stamps = new Map<string, { stamp: string }>();
  for (const name of filesAmong(filesOf(flow), await store.fileNames(id))) {
    const file = await store.readFile(id, name);
    if (file) stamps.set(layout.dataPath(name), { stamp: file.stamp });
    put(`${layout.flowFolder(id)}/${layout.dataPath(name)}`, file?.blob);
  }
  put(layout.manifestPath(id), asJson(Object.fromEntries(stamps)));
  for (const path of await store.paths(id)) {
    const fileId = await store.fileId(id, path);
    put(`${layout.resultsFolder(id)}/${path}`, await (fileId ? store.bytes(fileId) : store.texts(id).text(path)));
  }
}

async function packWithoutData(store: Store, { id, flow }: FlowRecord, put: Put): Promise<void> {
  put(layout.flowPath(id), printFlow(withoutQuotedData(flow)));
  for (const session of await sessionsIn(store.texts(id))) {
    const run = await readRun(store.texts(id), session);
    put(`${layout.resultsFolder(id)}/${runPath(session)}`, run && JSON.stringify(runWithoutData(run)));
  }
}

/** It has no schedule and no consent, so whoever imports it starts nothing. */
export async function pack(store: Store, { only, withData }: ExportChoice): Promise<Bundle> {
  const bundle: Bundle = new Map();
  const put: Put = (path, content) => content !== undefined && bundle.set(path, new Blob([content]));
  put(layout.PROJECT_FILE, asJson({ version: layout.PROJECT_VERSION }));
  const ids = only ? [only] : (await store.listFlows()).flatMap(({ id, deletedAt }) => (deletedAt ? [] : id));
  const used = new Set<string | undefined>();
  for (const id of ids) {
    const { record } = await store.readFlow(id);
    if (!record) continue;
    for (const { location } of record.flow.services ?? []) used.add(hostedAt(location)?.module);
    const packFlow = (): Promise<void> => (withData ? packWhole : packWithoutData)(store, record, put);
    await navigator.locks.request(runLock(id), () => store.hold(id, packFlow));
  }
  const library = await store.readLibrary();
  if (!only) put(layout.LIBRARY, printLibrary(library));
  for (const { module, source } of library.scripts)
    if (!only || used.has(module)) put(layout.scriptPath(module), source);
  return bundle;
}
