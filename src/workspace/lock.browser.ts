import { SluiceError } from '../errors/sluice-error';
import { store } from './active.browser';
import { runLock } from './entries.browser';
import { closeJournal, flowsInJournal } from './writes.browser';

/** Puts on record the runs that wrote to Govern and ended with their tab. It waits for any that is still under way. */
export async function recoverRuns(): Promise<void> {
  const recover = (id: string): Promise<void> => store.hold(id, () => closeJournal(id));
  await Promise.all((await flowsInJournal()).map((id) => navigator.locks.request(runLock(id), () => recover(id))));
}

const TIDYING = 2000;

/** Does `work` while no other tab or program changes this flow's workspace. */
export async function aloneWith<T>(flowId: string, work: () => Promise<T>): Promise<T> {
  try {
    return await navigator.locks.request(runLock(flowId), { signal: AbortSignal.timeout(TIDYING) }, () =>
      store.hold(flowId, async () => {
        await closeJournal(flowId);
        // Where closing fails, the journal stays for the next try, and the work's own outcome stands.
        return work().finally(() => closeJournal(flowId).catch(console.warn));
      }),
    );
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== 'TimeoutError') throw error;
    throw new SluiceError({ cause: 'This flow is being run in another tab.', remedy: 'Wait for that run to end.' });
  }
}
