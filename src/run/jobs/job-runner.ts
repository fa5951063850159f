import type { Database, Engine } from '../../database/database';
import { isCancellation, SluiceError } from '../../errors/sluice-error';
import type { Disk, FileHost } from '../../files/disk';
import { Cache } from './cache';
import { Job, type JobOptions } from './job';
import { Queue, type Turn } from './queue';

const MOST_PURPOSES = 8;

/** Marks a purpose whose results are soon made again, so that only those of the last few are kept. */
export const PASSING = 'passing ';

/** A database with what earlier jobs left in it, so that the next job recomputes only what has changed. */
export class JobRunner {
  readonly #cache = new Cache();
  /** Ended jobs that still hold their results, by purpose, the longest unused first. */
  readonly #kept = new Map<string, Job[]>();
  readonly #running = new Set<Job>();
  #cancel = new AbortController();
  readonly #queue = new Queue();

  constructor(
    private readonly engine: Engine,
    private readonly disk: Disk,
  ) {}

  /** A job's results stay until another with the same `purpose` succeeds. */
  job<T>(purpose: string, options: JobOptions & Turn, work: (job: Job) => Promise<T>): Promise<T> {
    return this.#queue.run(options, this.#signalFor(options), (signal) =>
      this.#start(purpose, { ...options, signal }, work),
    );
  }

  /** A job that starts again whenever it has given way. Each start takes the next of `lulls`, while there is one. */
  async idleJob<T>(
    purpose: string,
    options: JobOptions,
    work: (job: Job) => Promise<T>,
    [lull, ...later]: number[] = [],
  ): Promise<T> {
    for (const signal = this.#signalFor(options); ; lull = later.shift() ?? lull) {
      try {
        return await this.job(purpose, { signal, priority: 'idle', lull }, work);
      } catch (error) {
        if (signal.aborted || !isCancellation(error)) throw error;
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

  async #start<T>(
    purpose: string,
    options: JobOptions & { signal: AbortSignal },
    work: (job: Job) => Promise<T>,
  ): Promise<T> {
    const job = new Job(this.#hostFor(options.signal), options, {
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
