import { type History, type PastRun, readHistory } from '../run/workspace/history';
import { RUNS } from '../run/workspace/layout';
import { type LastLoad, lastLoadIn } from '../run/workspace/last-load';
import { readRun, type RunRecord, sessionsIn } from '../run/workspace/runs';
import { readTogether, textsOf } from './entries.browser';
import { storage } from './storage.browser';
import { readTables, type StoredTables } from './tables.browser';

export const runOf = (flowId: string, session: number): Promise<RunRecord | undefined> =>
  readRun(textsOf(flowId), session);

export const historyOf = (flowId: string, last?: PastRun): Promise<History> =>
  readHistory(textsOf(flowId), flowId, last);

/** A flow's latest runs of those that `counts`, the newest first. */
export async function latestRuns(
  flowId: string,
  most: number,
  counts: (run: RunRecord) => boolean = () => true,
): Promise<RunRecord[]> {
  const runs: RunRecord[] = [];
  for (const session of (await sessionsIn(textsOf(flowId))).toReversed()) {
    const run = await runOf(flowId, session);
    if (run && counts(run) && runs.push(run) === most) break;
  }
  return runs;
}

/** The newest runs of `only` one flow, or of all that are not deleted, with the names that the flows have now. */
export async function listRuns(only: string, most: number): Promise<{ runs: RunRecord[]; names: Map<string, string> }> {
  const flows = await storage.flows.filter(({ deletedAt }) => deletedAt === undefined).toArray();
  const names = new Map(flows.map(({ id, flow }) => [id, flow.name]));
  const keys = (await storage.entries.orderBy('createdAt').reverse().primaryKeys()).filter(
    ([flowId, path]) => path.startsWith(RUNS) && names.has(flowId) && (!only || flowId === only),
  );
  const entries = await storage.entries.bulkGet(keys.slice(0, most));
  return { names, runs: entries.flatMap((entry) => (entry?.text ? (JSON.parse(entry.text) as RunRecord) : [])) };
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
  readTogether(async () => {
    const [[run], stored] = [await latestRuns(flowId, 1, ({ undone }) => !undone), await readTables(flowId)];
    const session = stored.state.summary?.session;
    const writer = session === run?.session ? run : session === undefined ? undefined : await runOf(flowId, session);
    const undone = (await sessionsIn(textsOf(flowId))).filter((later) => later > (run?.session ?? 0));
    return { run, stored, writer, undone };
  });

export const readLastLoad = (flowId: string): Promise<LastLoad | undefined> =>
  readTogether(async () => lastLoadIn(textsOf(flowId), (await readTables(flowId)).state));
