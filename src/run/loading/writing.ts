import type { FileFormat, WriteOptions } from '../../files/table';
import type { Job } from '../jobs/job';
import type { Outcome } from '../outcome';
import type { Output } from '../output';

const SHARE = 0.2;

type Write<Written> = (output: Output, options: WriteOptions) => Promise<Written>;

/** A target is for loading, and keeps its exact values. */
export const isForSpreadsheet = ({ role }: Pick<Output, 'role'>): boolean => role !== 'target';

const optionsFor = (output: Output, format: FileFormat): WriteOptions => ({
  format,
  forSpreadsheet: isForSpreadsheet(output),
});

/** Has `write` write each of a run's tables, and gives its results in their order. Those in `begun` are only waited for. */
export function writeOutputs<Written>(
  outputs: readonly Output[],
  format: FileFormat,
  job: Job,
  write: Write<Written>,
  begun: ReadonlyMap<Output, Promise<Written>> = new Map(),
): Promise<Written[]> {
  return job.trace.step({ label: `Write the tables as ${format.toUpperCase()}` }, SHARE, async () => {
    const written: (Written | Promise<Written>)[] = [];
    for (const output of outputs) written.push(begun.get(output) ?? (await write(output, optionsFor(output, format))));
    return Promise.all(written);
  });
}

/**
 * Writes the tables of `run` as CSV. A target that is copied as bytes needs JavaScript alone, so it is begun as soon as
 * it is known, while the database makes the error tables.
 */
export async function runIntoCsv<Written>(
  run: (onTarget: (output: Output) => void) => Promise<Outcome>,
  job: Job,
  write: Write<Written>,
): Promise<{ outcome: Outcome; written: Written[] }> {
  const begun = new Map<Output, Promise<Written>>();
  let copied: Promise<unknown> | undefined;
  function begin(output: Output): void {
    if (!output.table.verbatim) return;
    const copy = (): Promise<Written> => write(output, optionsFor(output, 'csv'));
    const copying = copied ? copied.then(copy) : copy();
    begun.set(output, copying);
    copied = copying.catch(() => undefined);
  }
  try {
    const outcome = await run(begin);
    return { outcome, written: await writeOutputs(outcome.outputs, 'csv', job, write, begun) };
  } finally {
    // None may still be writing when the host clears up after a failure.
    await copied;
  }
}
