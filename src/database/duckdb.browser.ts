import { AsyncDuckDB, VoidLogger } from '@duckdb/duckdb-wasm';
import wasmUrl from '@duckdb/duckdb-wasm/dist/duckdb-base.wasm?url';
import workerUrl from '@duckdb/duckdb-wasm/dist/duckdb-browser-base.worker.js?url';
import { SluiceError } from '../errors/sluice-error';
import { Engine, SETTINGS } from './database';

/** WebAssembly has 4 GB in all, and DuckDB counts only part of what it uses. */
const MEMORY_LIMIT = '2GB';
const SILENCE = 60_000;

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

/** DuckDB-WASM in a worker of its own. What does not fit in memory spills into `spillPath`. */
export async function openBrowserEngine(spillPath: string): Promise<{ engine: Engine; duckdb: AsyncDuckDB }> {
  const duckdb = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  await instantiate(duckdb);
  await duckdb.open({ temporaryDirectory: spillPath });
  const connection = await duckdb.connect();
  await connection.query(`${SETTINGS}; SET memory_limit = '${MEMORY_LIMIT}'`);
  const engine = new Engine({
    // Unlike `query`, `send` can be cancelled.
    async execute(statement) {
      const batches = await (await connection.send(statement)).readAll();
      return batches.flatMap((batch) => batch.toArray().map((row): unknown => row.toJSON()));
    },
    interrupt: () => void connection.cancelSent(),
  });
  return { engine, duckdb };
}
