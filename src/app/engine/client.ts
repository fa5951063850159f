import { type Remote, wrap } from 'comlink';
import { type Problem, SluiceError } from '../../errors/sluice-error';
import { project } from '../../workspace/active.browser';
import { notify } from '../ui/notices';
import { keepErrorsWhole } from './errors-across';
import { whenGone } from './lifeline';
import type { EngineApi } from './protocol';

const NOT_LOADED = {
  cause: "Sluice's engine did not load.",
  remedy: 'Check your connection, and try again. If that does not help, reload the page.',
};

const STOPPED = {
  cause: "Sluice's engine stopped, most likely for lack of memory.",
  remedy: 'Try again, which starts it anew. If a run was under way, first look under Runs to see whether it loaded.',
};

type Calls = Record<PropertyKey, (...args: unknown[]) => Promise<unknown>>;

let remote: Remote<EngineApi> | undefined;

/** Once the worker is gone its calls fail, where Comlink's would wait for ever. The next call starts another. */
function start(): Remote<EngineApi> {
  keepErrorsWhole();
  const name = project ? JSON.stringify(project) : '';
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name });
  const calls = wrap<Calls>(worker) as Calls;
  const waiting = new Set<(error: SluiceError) => void>();
  let end: Problem | undefined;

  void whenGone(worker).then((hadStarted) => {
    [end, remote] = [hadStarted ? STOPPED : NOT_LOADED, undefined];
    worker.terminate();
    for (const fail of waiting) fail(new SluiceError(end, 'failed'));
    if (hadStarted && waiting.size === 0) notify({ text: `${end.cause} It starts anew when it is next needed.` });
  });

  const call = (name: PropertyKey, args: unknown[]): Promise<unknown> =>
    new Promise((resolve, reject) => {
      if (end) throw new SluiceError(end, 'failed');
      waiting.add(reject);
      calls[name]!(...args)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  return new Proxy({} as Remote<EngineApi>, {
    get:
      (_, name) =>
      (...args: unknown[]) =>
        call(name, args),
  });
}

/** The engine's worker. The first call starts it, and it starts DuckDB. Pass callbacks through Comlink's `proxy`. */
export const engine = (): Remote<EngineApi> => (remote ??= start());
