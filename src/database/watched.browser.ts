import { AsyncDuckDB, VoidLogger, type WorkerTaskReturnType, type WorkerTaskVariant } from '@duckdb/duckdb-wasm';
import scriptUrl from '@duckdb/duckdb-wasm/dist/duckdb-browser-base.worker.js?url';
import { SluiceError } from '../errors/sluice-error';
import workerUrl from './duckdb-worker.browser.js?url&no-inline';

const STOPPED = {
  cause: 'The database stopped, most likely for lack of memory, and has been started again.',
  remedy: 'Run again. If it stops again, close other programs, or split the file.',
};

/** After a trap, a JavaScript error that tore through it, or a fatal error of its own, DuckDB cannot be trusted. */
const isFatal = (error: unknown): boolean =>
  error instanceof Error && (/^(Runtime|Range)Error$/.test(error.name) || error.message.startsWith('FATAL Error'));

/** DuckDB-WASM in a worker of its own. Once that has died, its calls fail, where the library's would wait for ever. */
export class WatchedDuckDB extends AsyncDuckDB {
  #death?: SluiceError;
  #onDeath?: () => void;

  constructor(private readonly lock = new URL(`${scriptUrl}#${crypto.randomUUID()}`, import.meta.url).href) {
    super(new VoidLogger(), new Worker(workerUrl, { name: lock }));
  }

  /** For a database that is open, and whose worker therefore has its lock. */
  watch(onDeath: () => void): void {
    this.#onDeath = onDeath;
    void navigator.locks.request(this.lock, () => this.#die());
  }

  /** A dead database holds no file. */
  override async dropFile(name: string): Promise<null> {
    return this.#death ? null : super.dropFile(name);
  }

  protected override onError(): void {
    this.#die();
  }

  protected override async postTask<Task extends WorkerTaskVariant>(
    task: Task,
    transfer?: ArrayBuffer[],
  ): Promise<WorkerTaskReturnType<Task>> {
    if (this.#death) throw this.#death;
    return super.postTask(task, transfer).catch((error: unknown) => {
      if (isFatal(error)) this.#die();
      throw this.#death ?? error;
    });
  }

  #die(): void {
    if (this.#death) return;
    this.#death = new SluiceError(STOPPED, 'failed');
    for (const task of this._pendingRequests.values()) task.promiseRejecter(this.#death);
    void this.terminate();
    this.#onDeath?.();
  }
}
