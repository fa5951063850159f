import { type History, type PastRun, readHistory } from '../run/workspace/history';
import { type LastLoad, lastLoadIn } from '../run/workspace/last-load';
import { readRun, type RunRecord, sessionsIn } from '../run/workspace/runs';
import { store } from './active.browser';
import { readTables, type StoredTables } from './tables.browser';

export const runOf = (flowId: string, session: number): Promise<RunRecord | undefined> =>
  readRun(store.texts(flowId), session);

export const historyOf = (flowId: string, last?: PastRun): Promise<History> =>
  readHistory(store.texts(flowId), flowId, last);

export const allRuns = async (flowId: string): Promise<RunRecord[]> =>
  (await store.listRuns(flowId, Number.MAX_SAFE_INTEGER)).runs;

/** A flow's latest runs of those that `counts`, the newest first. */
async function latestRuns(
  flowId: string,
  most: number,
  counts: (run: RunRecord) => boolean = () => true,
): Promise<RunRecord[]> {
  const runs: RunRecord[] = [];
  for (const session of (await sessionsIn(store.texts(flowId))).toReversed()) {
    const run = await runOf(flowId, session);
    if (run && counts(run) && runs.push(run) === most) break;
  }
  return runs;
}

export interface LastResults {
  /** The latest whose load was not undone. */
  run?: RunRecord;
  stored?: StoredTables;
  /** The run that wrote the tables: an earlier one, where the last failed before it had counted. */
  writer?: RunRecord;
  /** The numbers of the runs after `run`, which an undo took back. */
  undone?: number[];
}

export const readLastResults = (flowId: string): Promise<LastResults> =>
  store.readTogether(async () => {
    const [[run], stored] = [await latestRuns(flowId, 1, ({ undone }) => !undone), await readTables(flowId)];
    const session = stored.state.summary?.session;
    const writer = session === run?.session ? run : session === undefined ? undefined : await runOf(flowId, session);
    const undone = (await sessionsIn(store.texts(flowId))).filter((later) => later > (run?.session ?? 0));
    return { run, stored, writer, undone };
  });

export const readLastLoad = (flowId: string): Promise<LastLoad | undefined> =>
  store.readTogether(async () => lastLoadIn(store.texts(flowId), (await readTables(flowId)).state));
