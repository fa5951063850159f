import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { chooseDownload, downloaded } from '../e2e/steps/results';
import { chooseFiles, inBrowser, runFlow, secondsOf, timesOfProfile } from './in-browser';
import { changes, type Job, jobOf, widened } from './jobs';
import { OUT, people, sideBySide, SIZES, sluice, timed, WORK } from './measure';
import { inChromium, onCommandLine } from './timed-jobs';

const [size] = SIZES;
const OWNERS = 200;

const eachJob = <T>(run: (job: Job) => T) =>
  Object.fromEntries(
    Object.keys(changes(size))
      .map((title) => [title, jobOf(title, size)] as const)
      .map(([title, job]) => [title, () => run(job)]),
  );

function peopleFile(name: string, rows: number, change: (csv: string) => string): string {
  const path = join(WORK, name);
  writeFileSync(path, change(readFileSync(join(people(rows), 'people.csv'), 'utf8')));
  return path;
}

const wideFile = (columns: number, rows: number): string =>
  peopleFile(`columns-${columns}.csv`, rows, (csv) => widened(csv, columns));

const commandOn =
  (...args: string[]) =>
  () =>
    timed(sluice(...args)).figures;

test('features on the command line', async () => {
  const [plain, file, wide] = [
    jobOf('the nine rules', size),
    join(people(size), 'people.csv'),
    wideFile(150, size / 10),
  ];
  await sideBySide(`The command line on ${size.toLocaleString('en-US')} rows`, {
    ...eachJob((job) => onCommandLine(job, '--memory', '2')),
    '--format xlsx': () => onCommandLine(plain, '--format', 'xlsx'),
    '--format parquet': () => onCommandLine(plain, '--format', 'parquet'),
    profile: commandOn('profile', file, '--out', OUT),
    'profile, 150 columns, a tenth of the rows': commandOn('profile', wide, '--out', OUT),
    'profile, 1,000 columns, a hundredth of the rows': commandOn('profile', wideFile(1000, size / 100), '--out', OUT),
    suggest: commandOn('suggest', file),
    'suggest, 150 columns, a tenth of the rows': commandOn('suggest', wide),
  });
});

const profileInChromium = (file: string) => () =>
  inBrowser(async (page) => {
    await chooseFiles(page, [file]);
    return timesOfProfile(page);
  });

/** Times the workbooks alone, from the choice of the owners' column. */
function workbooksInChromium() {
  const [flow, countries] = jobOf('the nine rules', size).files;
  const file = peopleFile('people.csv', size, (csv) =>
    csv.replaceAll(/^.+/gm, (line, at) => `${line},${at === 0 ? 'team' : `Team ${at % OWNERS}`}`),
  );
  return () =>
    inBrowser(async (page) => {
      await chooseFiles(page, [flow, countries, file]);
      await runFlow(page);
      await chooseDownload(page, 'Send errors to their owners…');
      const button = page.getByRole('dialog').getByRole('button', { name: `Download ${OWNERS} workbooks` });
      const seconds = await secondsOf(async () => {
        await page.getByRole('dialog').getByRole('combobox').selectOption('team');
        await expect(button).toBeEnabled();
        await downloaded(page, () => button.click());
      });
      return { seconds };
    });
}

test('features in the browser', async () => {
  await sideBySide(`Chromium on ${size.toLocaleString('en-US')} rows, from the drop to the end of the run`, {
    ...eachJob(inChromium),
    profile: profileInChromium(join(people(size), 'people.csv')),
    'profile, 150 columns, a tenth of the rows': profileInChromium(wideFile(150, size / 10)),
    [`workbooks for ${OWNERS} owners`]: workbooksInChromium(),
  });
});
