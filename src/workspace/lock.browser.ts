import { SluiceError } from '../errors/sluice-error';
import { flowIdOf, tableFolder } from './entries.browser';
import { storage } from './storage.browser';
import { closeJournal } from './writes.browser';

const lockName = (flowId: string): string => `sluice-run-${flowId}`;

async function freeTablesOf(flowId: string): Promise<void> {
  const [folder, needed] = [await tableFolder(), new Set<string | undefined>()];
  await storage.entries
    .where('file')
    .startsWith(`${flowId}_`)
    .eachKey((file) => needed.add(file as string));
  const unneeded: string[] = [];
  for await (const id of folder.keys()) if (flowIdOf(id) === flowId && !needed.has(id)) unneeded.push(id);
  await Promise.allSettled(unneeded.map((id) => folder.removeEntry(id)));
}

/** Removes the files that no entry lists, except those of a flow that is being run. */
export async function freeTables(): Promise<void> {
  const flowIds = new Set<string>();
  for await (const id of (await tableFolder()).keys()) flowIds.add(flowIdOf(id));
  for (const flowId of flowIds)
    await navigator.locks.request(lockName(flowId), { ifAvailable: true }, (lock) => lock && freeTablesOf(flowId));
}

/** Puts on record the runs that wrote to Govern and ended with their tab. It waits for any that is still under way. */
export async function recoverRuns(): Promise<void> {
  const flowIds = new Set((await storage.journal.toCollection().primaryKeys()).map(([flowId]) => flowId));
  await Promise.all([...flowIds].map((id) => navigator.locks.request(lockName(id), () => closeJournal(id))));
}

const TIDYING = 2000;

/** Does `work` while no other tab changes this flow's workspace, and then frees what that no longer lists. */
export async function aloneWith<T>(flowId: string, work: () => Promise<T>): Promise<T> {
  try {
    return await navigator.locks.request(lockName(flowId), { signal: AbortSignal.timeout(TIDYING) }, async () => {
      await closeJournal(flowId);
      // Where tidying fails, the journal stays for the next try, and the work's own outcome stands.
      return work().finally(() =>
        closeJournal(flowId)
          .then(() => freeTablesOf(flowId))
          .catch(console.warn),
      );
    });
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== 'TimeoutError') throw error;
    throw new SluiceError({ cause: 'This flow is being run in another tab.', remedy: 'Wait for that run to end.' });
  }
}
