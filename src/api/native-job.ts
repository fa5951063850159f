import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalDisk } from '../files/disk.node';
import type { Job, JobOptions } from '../run/jobs/job';
import { JobRunner } from '../run/jobs/job-runner';

/** A job that has no output folder to work in. */
export async function scratchJob<T>(options: JobOptions, work: (job: Job) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), 'sluice-'));
  return nativeJob(scratch, options, work).finally(() => rm(scratch, { recursive: true, force: true }));
}

/** Does `work` on a native DuckDB of its own, which ends with it. Its files go in `scratch`. */
export async function nativeJob<T>(
  scratch: string,
  { signal, onProgress, memory }: JobOptions & { memory?: number },
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const { openNativeEngine } = await import('../database/duckdb.node');
  const engine = await openNativeEngine(join(scratch, 'spill'), memory);
  const jobRunner = new JobRunner(engine, new LocalDisk(scratch));
  // The job's own signal would let a file go on loading.
  const cancel = (): void => jobRunner.cancel();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    return await jobRunner.job('command', { onProgress }, work);
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
    await engine.close();
  }
}
