import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { changes, type Job, jobOf, widened } from './jobs';
import { OUT, people, sideBySide, SIZES, sluice, timed, WORK } from './measure';
import { inChromium, onCommandLine } from './timed-jobs';

const [size] = SIZES;

const eachJob = <T>(run: (job: Job) => T) =>
  Object.fromEntries(
    Object.keys(changes(size))
      .map((title) => [title, jobOf(title, size)] as const)
      .map(([title, job]) => [title, () => run(job)]),
  );

test('features on the command line', async () => {
  const plain = jobOf('the nine rules', size);
  const profileOf = (columns: number) => {
    const path = join(WORK, `columns-${columns}.csv`);
    writeFileSync(path, widened(readFileSync(join(people(size / 100), 'people.csv'), 'utf8'), columns));
    return () => timed(sluice('profile', path, '--out', OUT)).figures;
  };
  await sideBySide(`The command line on ${size.toLocaleString('en-US')} rows`, {
    ...eachJob(onCommandLine),
    '--format xlsx': () => onCommandLine(plain, '--format', 'xlsx'),
    '--format parquet': () => onCommandLine(plain, '--format', 'parquet'),
    'sluice profile': () => timed(sluice('profile', join(people(size), 'people.csv'), '--out', OUT)).figures,
    'sluice profile, 100 columns, a hundredth of the rows': profileOf(100),
    'sluice profile, 1,000 columns, a hundredth of the rows': profileOf(1000),
    'sluice suggest': () => timed(sluice('suggest', join(people(size), 'people.csv'))).figures,
  });
});

test('features in the browser', async () => {
  await sideBySide(
    `Chromium on ${size.toLocaleString('en-US')} rows, from the drop to the end of the run`,
    eachJob(inChromium),
  );
});
