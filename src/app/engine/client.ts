import { type Remote, wrap } from 'comlink';
import { keepErrorsWhole } from './errors-across';
import type { EngineApi } from './protocol';

let remote: Remote<EngineApi> | undefined;

/** The engine's worker. The first call starts it, and it starts DuckDB. Pass callbacks through Comlink's `proxy`. */
export function engine(): Remote<EngineApi> {
  if (!remote) {
    keepErrorsWhole();
    remote = wrap<EngineApi>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
  }
  return remote;
}
