import type { Database, Engine } from '../../database/database';
import { isCancellation, SluiceError } from '../../errors/sluice-error';
import type { Disk, FileHost } from '../../files/disk';
import { Cache } from './cache';
import { Job, type JobOptions } from './job';

const MOST_PURPOSES = 8;
const LULL = 1000;

/** A purpose that starts with this is let go of once it has long been unused. */
export const PASSING = 'passing ';

/** A database with what earlier jobs left in it, so that the next job recomputes only what has changed. */
export class JobRunner {
  readonly #cache = new Cache();
  /** Ended jobs that still hold their results, by purpose, the longest unused first. */
  readonly #kept = new Map<string, Job[]>();
  readonly #running = new Set<Job>();
  #cancel = new AbortController();
  /** Aborted whenever a job starts. */
  #quiet = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly disk: Disk,
  ) {}

  /** A job's results stay until another with the same `purpose` succeeds. */
  job<T>(purpose: string, options: JobOptions, work: (job: Job) => Promise<T>): Promise<T> {
    this.#quiet.abort();
    this.#quiet = new AbortController();
    return this.#start(purpose, options, work);
  }

  /** A job that waits for a lull, gives way to any other, and then starts again. Each start takes the next of `lulls`, while there is one. */
  async idleJob<T>(purpose: string, options: JobOptions, work: (job: Job) => Promise<T>, lulls = [LULL]): Promise<T> {
    let [lull, ...later] = lulls;
    for (const cancel = this.#signalFor(options); ; cancel.throwIfAborted()) {
      const { signal } = this.#quiet;
      await new Promise((resolve) => setTimeout(resolve, lull));
      if (signal.aborted || cancel.aborted || this.#running.size > 0) continue;
      try {
        return await this.#start(purpose, { signal }, work);
      } catch (error) {
        if (!isCancellation(error)) throw error;
        lull = later.shift() ?? lull;
      }
    }
  }

  /** Work within a job, on a file that no other job wants. A cancel ends even its loading, and it leaves nothing behind. */
  async unshared<T>(options: JobOptions, work: (job: Job) => Promise<T>): Promise<T> {
    const ended = new AbortController();
    const host = this.#hostFor(AbortSignal.any([this.#signalFor(options), ended.signal]));
    const [cache, running, uncancellable] = [new Cache(), new Set<Job>(), this.engine.database()];
    // A loaded file drops its table through the database that loaded it.
    const db: Database = {
      ...host.db,
      run: (statement) => (ended.signal.aborted ? uncancellable : host.db).run(statement),
    };
    const job = new Job(host, options, { cache, lasting: () => ({ ...host, db }), uncancellable, running });
    running.add(job);
    try {
      return await work(job);
    } finally {
      ended.abort();
      await cache.release(job);
    }
  }

  async #start<T>(purpose: string, options: JobOptions, work: (job: Job) => Promise<T>): Promise<T> {
    const signal = this.#signalFor(options);
    const job = new Job(this.#hostFor(signal), options, {
      cache: this.#cache,
      lasting: () => this.#hostFor(this.#cancel.signal),
      uncancellable: this.engine.database(),
      running: this.#running,
    });
    this.#running.add(job);
    let outdated: (kept: string) => boolean = () => false;
    try {
      const result = await work(job);
      outdated = (kept) => kept === purpose;
      return result;
    } catch (error) {
      // Memory or disk may have run out, and the next job must find room.
      if (error instanceof SluiceError && error.outcome === 'failed') await this.#cache.release(job);
      throw error;
    } finally {
      this.#running.delete(job);
      const freed = this.#forget(outdated);
      this.#keep(purpose, job);
      await freed;
    }
  }

  /** Lets go of the results of the purposes that match. */
  async #forget(matches: (purpose: string) => boolean): Promise<void> {
    const gone = [...this.#kept].filter(
      ([purpose], i) => matches(purpose) || (i < this.#kept.size - MOST_PURPOSES && purpose.startsWith(PASSING)),
    );
    for (const [purpose] of gone) this.#kept.delete(purpose);
    await Promise.all(gone.flatMap(([, jobs]) => jobs.map((job) => this.#cache.release(job))));
  }

  cancel(): void {
    this.#cancel.abort();
    this.#cancel = new AbortController();
  }

  #signalFor({ signal }: JobOptions): AbortSignal {
    return signal ? AbortSignal.any([this.#cancel.signal, signal]) : this.#cancel.signal;
  }

  #keep(purpose: string, job: Job): void {
    this.#kept.set(purpose, [...(this.#kept.get(purpose) ?? []), job]);
  }

  #hostFor(signal: AbortSignal): Required<FileHost> {
    return { db: this.engine.database(signal), disk: this.disk, signal };
  }
}
