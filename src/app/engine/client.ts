import { type Remote, wrap } from 'comlink';
import { SluiceError } from '../../errors/sluice-error';
import { keepErrorsWhole } from './errors-across';
import type { EngineApi } from './protocol';

const NOT_LOADED = {
  cause: "Sluice's engine did not load.",
  remedy: 'Check your connection, and try again. If that does not help, reload the page.',
};

type Calls = Record<PropertyKey, (...args: unknown[]) => Promise<unknown>>;

let remote: Remote<EngineApi> | undefined;

/** If the worker's script does not arrive, its calls fail, where Comlink's would wait for ever. The next one starts anew. */
function start(): Remote<EngineApi> {
  keepErrorsWhole();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const calls = wrap<Calls>(worker) as Calls;
  const isLoaded = new Promise<boolean>((settle) => {
    worker.addEventListener('message', () => settle(true), { once: true });
    worker.addEventListener('error', (event: Event) => {
      // That comes from a script that runs.
      if (event instanceof ErrorEvent) return;
      remote = undefined;
      settle(false);
    });
  });
  const answered = async (call: Promise<unknown>): Promise<unknown> =>
    Promise.race([call, isLoaded.then((is) => (is ? call : Promise.reject(new SluiceError(NOT_LOADED, 'failed'))))]);
  return new Proxy({} as Remote<EngineApi>, {
    get:
      (_, name) =>
      (...args: unknown[]) =>
        answered(calls[name]!(...args)),
  });
}

/** The engine's worker. The first call starts it, and it starts DuckDB. Pass callbacks through Comlink's `proxy`. */
export const engine = (): Remote<EngineApi> => (remote ??= start());
