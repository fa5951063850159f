import { useEffect, useState } from 'react';

interface Loaded<T> {
  /** The latest that arrived, which stays while the next is on its way. */
  value?: T;
  error?: unknown;
  isWaiting: boolean;
  retry: () => void;
}

/** Calls `load` whenever it changes, so it must be memoised. Without one, nothing is asked for. */
export function useLoaded<T>(load: (() => Promise<T>) | undefined): Loaded<T> {
  const [done, setDone] = useState<{ load?: unknown; attempt?: number; value?: T; error?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isLatest = true;
    load?.().then(
      (value) => isLatest && setDone({ load, attempt, value }),
      (error: unknown) => isLatest && setDone({ load, attempt, error }),
    );
    return () => {
      isLatest = false;
    };
  }, [load, attempt]);
  const isCurrent = done.load === load && done.attempt === attempt;
  return {
    value: done.value,
    error: isCurrent ? done.error : undefined,
    isWaiting: load !== undefined && !isCurrent,
    retry: () => setAttempt(attempt + 1),
  };
}
