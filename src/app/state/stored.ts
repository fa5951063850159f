// How the page follows the workspace. The queries themselves are in src/workspace.
import { liveQuery } from 'dexie';
import { useObservable } from 'dexie-react-hooks';
import { SluiceError } from '../../errors/sluice-error';
import { project } from '../../workspace/active.browser';
import { onChange, ProjectLost } from '../../workspace/project/client.browser';
import { notifyOf } from '../ui/notices';

type Query<T> = () => T | Promise<T>;

const textOf = (value: unknown): string =>
  JSON.stringify([value], (_, part: unknown) => (part instanceof Map ? [...part] : part));

/** Tells `next` each new answer of a query, until the returned function is called. */
export function followStored<T>(
  query: Query<T>,
  next: (value: T) => void,
  fail?: (error: unknown) => void,
): () => void {
  let last: string | undefined;
  const tell = (value: T): void => {
    if (!project || last !== (last = textOf(value))) next(value);
  };
  const stumble = (error: unknown): void => {
    // A banner tells of a server that is away, and its return counts as a change.
    if (error instanceof ProjectLost) return;
    // People can damage a project's files, and mend them while the page goes on.
    if (project && error instanceof SluiceError) notifyOf(error);
    else fail?.(error);
  };
  // Dexie counts the awaits of async functions only. Any other query would cut short a transaction that starts beside it.
  const start = (): { unsubscribe(): void } => liveQuery(async () => query()).subscribe(tell, stumble);
  let following = start();
  // Dexie sees only its own tables, so a project's change has every query asked again.
  const stop =
    project &&
    onChange(() => {
      following.unsubscribe();
      following = start();
    });
  return () => {
    stop?.();
    following.unsubscribe();
  };
}

export function useStored<T, Initial = undefined>(
  query: Query<T>,
  deps: unknown[] = [],
  initial?: Initial,
): T | Initial {
  const observable = {
    hasValue: () => false,
    subscribe: (next: (value: T) => void, fail?: (error: unknown) => void) => followStored(query, next, fail),
  };
  return useObservable(() => observable, deps, initial as Initial);
}
