// No event tells of a worker's end, but its locks come free. So it takes one for life, and the page waits for that.

export function holdLifeline(): void {
  const lifeline = `sluice-engine-${crypto.randomUUID()}`;
  void navigator.locks.request(lifeline, () => {
    postMessage({ lifeline });
    return new Promise(() => {});
  });
}

/** Settles when a worker that calls `holdLifeline` has ended, with whether its script had started. */
export function whenGone(worker: Worker): Promise<boolean> {
  return new Promise((settle) => {
    const onError = (): void => settle(false);
    worker.addEventListener('error', onError);
    worker.addEventListener('message', ({ data }: MessageEvent<{ lifeline?: string }>) => {
      if (data.lifeline === undefined) return;
      // An error in a script that runs does not end it.
      worker.removeEventListener('error', onError);
      void navigator.locks.request(data.lifeline, () => settle(true));
    });
  });
}
