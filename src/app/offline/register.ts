import { engine } from '../engine/client';
import { useAnalysis } from '../state/analysis-store';
import { useRun } from '../state/run-store';

const LULL = 5000;

/** Has the browser store the whole app, once the engine has loaded and has nothing to do. */
export async function keepForOffline(): Promise<void> {
  await engine().ready();
  do await new Promise((resolve) => setTimeout(resolve, LULL));
  while (useRun.getState().progress ?? useAnalysis.getState().progress);
  await navigator.serviceWorker?.register('service-worker.js');
}
