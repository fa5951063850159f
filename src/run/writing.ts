import type { FileFormat, WriteOptions } from '../files/table';
import type { Job } from './job';
import type { Output } from './run';

const SHARE = 0.2;

/**
 * Has `write` write each of a run's tables, and gives its results in their order. Tables that are copied as bytes keep
 * JavaScript busy and the others the database, so one of each is under way at a time.
 */
export async function writeOutputs<Table extends Output, Written>(
  outputs: readonly Table[],
  format: FileFormat,
  job: Job,
  write: (output: Table, options: WriteOptions) => Promise<Written>,
): Promise<Written[]> {
  const written: Written[] = [];
  async function lane(isVerbatim: boolean): Promise<void> {
    for (const [index, output] of outputs.entries()) {
      if ((output.table.verbatim !== undefined) !== isVerbatim) continue;
      written[index] = await write(output, { format, forSpreadsheet: output.role !== 'target' });
    }
  }
  return job.trace.step({ label: `Write the tables as ${format.toUpperCase()}` }, SHARE, async () => {
    // Neither may still be writing when the host clears up after the other's failure.
    const ends = await Promise.allSettled([lane(true), lane(false)]);
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
    return written;
  });
}
