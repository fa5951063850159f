import { test } from '@playwright/test';
import type { Job } from './jobs';
import { type Figures, sideBySide, SIZES } from './measure';
import { TABLE_JOBS, tableJob } from './table-jobs';
import { inChromium, onCommandLine } from './timed-jobs';

const [size] = SIZES;

const eachJob = (run: (job: Job) => Figures | Promise<Figures>, sizes: number[]) =>
  Object.fromEntries(
    sizes.flatMap((rows) =>
      Object.keys(TABLE_JOBS).map((title) => {
        const job = tableJob(title, rows);
        const timed = async () => ({ ...(await run(job)), 'million cells': job.cells / 1e6 });
        return [`${title}, ${rows.toLocaleString('en-US')} rows`, timed];
      }),
    ),
  );

test('several tables on the command line', () =>
  sideBySide('Several tables on the command line', eachJob(onCommandLine, [size, size / 10])));

test('several tables in the browser', () =>
  sideBySide('Several tables in Chromium, from the drop to the end of the run', eachJob(inChromium, [size])));
