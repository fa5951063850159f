import { engine } from '../engine/client';
import { notifyOf } from '../ui/notices';

let stopping = new AbortController();

/** The same answer, unless Cancel comes first. A busy worker may take a while to hear of that, and the page does not wait. */
export function unlessCancelled<T>(answer: Promise<T>): Promise<T> {
  const { signal } = stopping;
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal.reason);
    signal.addEventListener('abort', stop);
    void answer.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

export function cancelProfiling(): void {
  stopping.abort();
  stopping = new AbortController();
  engine().cancelProfile().catch(notifyOf);
}
