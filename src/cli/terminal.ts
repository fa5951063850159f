import { scratchJob } from '../api/native-job';
import { printable } from '../errors/wording';
import type { Job, JobOptions } from '../run/jobs/job';
import type { Progress } from '../run/results';

const BAR_WIDTH = 24;
const SIGNALS = ['SIGINT', 'SIGTERM'];
const { stderr } = process;
const hasBar = stderr.isTTY && process.env.TERM !== 'dumb';

function clearBar(): void {
  if (hasBar) stderr.write('\r\u001B[K');
}

function drawBar({ label, fraction }: Progress): void {
  const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  // Wrapping is off while it is written, since a second line could not be cleared.
  stderr.write(`\r\u001B[K\u001B[?7l${bar} ${printable(label).replaceAll(/\s/g, ' ')}\u001B[?7h`);
}

/** Standard output is kept for the result. */
export function note(text: string): void {
  clearBar();
  console.error(printable(text));
}

/** Lends `work` a progress bar, if there is a terminal, and a signal that Ctrl-C aborts. */
export async function onTerminal<T>(work: (options: JobOptions) => Promise<T>): Promise<T> {
  const interrupted = new AbortController();
  const cancel = (): void => interrupted.abort();
  for (const signal of SIGNALS) process.once(signal, cancel);
  try {
    return await work({ signal: interrupted.signal, onProgress: hasBar ? drawBar : undefined });
  } finally {
    for (const signal of SIGNALS) process.off(signal, cancel);
    clearBar();
  }
}

/** A job for a command that has no output folder to work in. */
export const temporaryJob = <T>(work: (job: Job) => Promise<T>): Promise<T> =>
  onTerminal((options) => scratchJob(options, work));
