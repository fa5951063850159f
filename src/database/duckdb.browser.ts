import type { AsyncDuckDB } from '@duckdb/duckdb-wasm';
import wasmUrl from '@duckdb/duckdb-wasm/dist/duckdb-base.wasm?url';
import { SluiceError } from '../errors/sluice-error';
import { Engine, SETTINGS } from './database';
import { WatchedDuckDB } from './watched.browser';

/** WebAssembly has 4 GB in all, and DuckDB counts only part of what it uses. */
const MEMORY_LIMIT = '2GB';
const SILENCE = 60_000;
/** A statement hears of a cancel only this often, in milliseconds, and a recount must wait for that. */
const POLLING = 20;

/** `instantiate` never settles if the download fails, so a long silence counts as failure. */
function instantiate(duckdb: AsyncDuckDB): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const problem = {
      cause: 'The database engine did not load.',
      remedy: 'Check your connection, and reload the page.',
    };
    const fail = (): void => reject(new SluiceError(problem, 'failed'));
    let timer = setTimeout(fail, SILENCE);
    const onProgress = (): void => {
      clearTimeout(timer);
      timer = setTimeout(fail, SILENCE);
    };
    duckdb.instantiate(new URL(wasmUrl, import.meta.url).href, null, onProgress).then(resolve, fail);
  });
}

/** What does not fit in memory spills into `spillPath`. After `onDeath`, every statement fails. */
export async function openBrowserEngine(
  spillPath: string,
  onDeath: () => void,
): Promise<{ engine: Engine; duckdb: AsyncDuckDB }> {
  const duckdb = new WatchedDuckDB();
  await instantiate(duckdb);
  await duckdb.open({ temporaryDirectory: spillPath, query: { queryPollingInterval: POLLING } });
  const connection = await duckdb.connect();
  await connection.query(`${SETTINGS}; SET memory_limit = '${MEMORY_LIMIT}'`);
  duckdb.watch(onDeath);
  const engine = new Engine({
    // Unlike `query`, `send` can be cancelled.
    async execute(statement) {
      const batches = await (await connection.send(statement)).readAll();
      return batches.flatMap((batch) => batch.toArray().map((row): unknown => row.toJSON()));
    },
    interrupt: () => void connection.cancelSent().catch(() => undefined),
  });
  return { engine, duckdb };
}
