import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LocalDisk } from '../files/disk.node';
import type { Job } from '../run/job';
import type { Progress } from '../run/results';
import { Workbench } from '../run/workbench';
import { printable } from './failure';

const BAR_WIDTH = 24;
const SIGNALS = ['SIGINT', 'SIGTERM'];

function drawProgress({ label, fraction }: Progress): void {
  const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  process.stderr.write(`\r\u001B[K${`${bar} ${printable(label)}`.slice(0, process.stderr.columns - 1)}`);
}

/** Does `work` on native DuckDB, with a progress bar on a terminal, until Ctrl-C. Its files go in `scratch`. */
export async function nativeJob<T>(scratch: string, work: (job: Job) => Promise<T>): Promise<T> {
  const { openNativeEngine } = await import('../database/duckdb.node');
  const workbench = new Workbench(await openNativeEngine(join(scratch, 'spill')), new LocalDisk(scratch));
  const cancel = (): void => workbench.cancel();
  for (const signal of SIGNALS) process.once(signal, cancel);
  try {
    return await workbench.job('command', { onProgress: process.stderr.isTTY ? drawProgress : undefined }, work);
  } finally {
    for (const signal of SIGNALS) process.off(signal, cancel);
    if (process.stderr.isTTY) process.stderr.write('\r\u001B[K');
  }
}

/** The same, for a command that has no output folder to work in. */
export async function temporaryJob<T>(work: (job: Job) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(join(tmpdir(), 'sluice-'));
  return nativeJob(scratch, work).finally(() => rm(scratch, { recursive: true, force: true }));
}
