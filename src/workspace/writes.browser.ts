import type { Write } from '../http/network';
import { runPath } from '../run/workspace/layout';
import { readRun, type RunRecord, type StartedRun, WRITES_STAND } from '../run/workspace/runs';
import { putEntry, textsOf } from './entries.browser';
import { storage } from './storage.browser';

const CUT_SHORT = {
  cause: 'The run was cut short, most likely because its page was closed.',
  remedy: WRITES_STAND,
};

/** Stores a write as it now stands, in place of what was known of it. */
export async function noteWrite(run: StartedRun, index: number, write: Write): Promise<void> {
  await storage.journal.put({ flowId: run.flowId, index, at: Date.now(), write, run: index === 0 ? run : undefined });
}

function cutShort(run: RunRecord, writes: Write[]): RunRecord {
  // A run that has a summary had stored its tables, and was publishing.
  const summary = run.summary && { ...run.summary, status: 'error' as const, loadStands: run.status !== 'error' };
  return { ...run, status: 'error', summary, problems: [...run.problems, CUT_SHORT], writes };
}

/** Empties the journal of a flow that is not being run. Writes that its last run did not live to record go on record. */
export function closeJournal(flowId: string): Promise<void> {
  return storage.transaction('rw', storage.journal, storage.entries, async () => {
    const entries = await storage.journal.where({ flowId }).toArray();
    const started = entries[0]?.run;
    if (!started) return;
    const milliseconds = entries.at(-1)!.at - started.startedAt;
    const unended: RunRecord = { ...started, milliseconds, status: 'error', steps: [], counts: {}, problems: [] };
    const run = (await readRun(textsOf(flowId), started.session)) ?? unended;
    const writes = entries.map(({ write }) => write);
    if (writes.length > (run.writes?.length ?? 0))
      await putEntry(flowId, runPath(run.session), { text: JSON.stringify(cutShort(run, writes)) });
    await storage.journal.where({ flowId }).delete();
  });
}
