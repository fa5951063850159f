import type { Write } from '../http/network';
import { readRun, runChange, type RunRecord, sessionsIn, type StartedRun, WRITES_STAND } from '../run/workspace/runs';
import { project, store } from './active.browser';
import type { JournalRecord } from './records';
import { storage } from './storage.browser';

const CUT_SHORT = {
  cause: 'The run was cut short, most likely because its page was closed.',
  remedy: WRITES_STAND,
};

/** Stores a write as it now stands, in place of what was known of it. */
export async function noteWrite(run: StartedRun, index: number, write: Write): Promise<void> {
  const note = { flowId: run.flowId, index, at: Date.now(), write, project: project?.path };
  await storage.journal.put({ ...note, run: index === 0 ? run : undefined });
}

function cutShort(run: RunRecord, writes: Write[]): RunRecord {
  // A run that has a summary had stored its tables, and was publishing.
  const summary = run.summary && { ...run.summary, status: 'error' as const, loadStands: run.status !== 'error' };
  return { ...run, status: 'error', summary, problems: [...run.problems, CUT_SHORT], writes };
}

const isOfStore = (note: JournalRecord): boolean => note.project === project?.path;

export const flowsInJournal = async (): Promise<string[]> => [
  ...new Set((await storage.journal.filter(isOfStore).toArray()).map(({ flowId }) => flowId)),
];

/** Empties the journal of a flow that is held. Writes that its last run did not live to record go on record. */
export async function closeJournal(flowId: string): Promise<void> {
  const notes = storage.journal.where({ flowId }).filter(isOfStore);
  const entries = await notes.toArray();
  const started = entries[0]?.run;
  if (!started) return;
  const texts = store.texts(flowId);
  const found = await readRun(texts, started.session);
  // In a project, another's run may have taken the number since.
  const isAnother = found !== undefined && found.startedAt !== started.startedAt;
  const session = isAnother ? Math.max(...(await sessionsIn(texts))) + 1 : started.session;
  const milliseconds = entries.at(-1)!.at - started.startedAt;
  const unended: RunRecord = {
    ...started,
    session,
    milliseconds,
    status: 'error',
    steps: [],
    counts: {},
    problems: [],
  };
  const [run, writes] = [found && !isAnother ? found : unended, entries.map(({ write }) => write)];
  if (writes.length > (run.writes?.length ?? 0))
    await store.commit(flowId, [runChange(cutShort(run, writes))], `The record of run ${session}`);
  await notes.delete();
}
