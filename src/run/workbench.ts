import type { Engine } from '../database/database';
import { SluiceError } from '../errors/sluice-error';
import type { Disk, FileHost } from '../files/disk';
import { Cache } from './cache';
import { Job, type JobOptions } from './job';

const MOST_PURPOSES = 8;

/** A purpose that starts with this is let go of once it has long been unused. */
export const PASSING = 'passing ';

/** A database with what earlier jobs left in it, so that the next job recomputes only what has changed. */
export class Workbench {
  readonly #cache = new Cache();
  /** Ended jobs that still hold their results, by purpose, the longest unused first. */
  readonly #kept = new Map<string, Job[]>();
  readonly #running = new Set<Job>();
  #cancel = new AbortController();

  constructor(
    private readonly engine: Engine,
    private readonly disk: Disk,
  ) {}

  /** A job's results stay until another with the same `purpose` succeeds. */
  async job<T>(purpose: string, options: JobOptions, work: (job: Job) => Promise<T>): Promise<T> {
    const signal = AbortSignal.any([this.#cancel.signal, ...(options.signal ? [options.signal] : [])]);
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

  #keep(purpose: string, job: Job): void {
    this.#kept.set(purpose, [...(this.#kept.get(purpose) ?? []), job]);
  }

  #hostFor(signal: AbortSignal): Required<FileHost> {
    return { db: this.engine.database(signal), disk: this.disk, signal };
  }
}
