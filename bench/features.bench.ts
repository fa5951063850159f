import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { rowAccount, runFlow } from '../e2e/steps/results';
import { chooseFiles, inBrowser, secondsOf, watchTasks } from './in-browser';
import { changes, type Job, jobOf } from './jobs';
import { OUT, people, sideBySide, SIZES, sluice, timed } from './measure';

const [size] = SIZES;

const eachJob = <T>(run: (job: Job) => T) =>
  Object.fromEntries(
    Object.keys(changes(size))
      .map((title) => [title, jobOf(title, size)] as const)
      .map(([title, job]) => [title, () => run(job)]),
  );

function onCommandLine({ files: [flow], rows, runsTwice }: Job, ...options: string[]) {
  const command = sluice('run', flow, '--out', OUT, '--json', ...options);
  if (runsTwice) timed(command);
  const { figures, stdout } = timed(command);
  expect(JSON.parse(stdout).targets.PEOPLE.read).toBe(rows);
  return figures;
}

test('features on the command line', async () => {
  const plain = jobOf('the nine rules', size);
  const wide = jobOf('1,000 columns, as many cells', size).files.at(-1);
  await sideBySide(`The command line on ${size.toLocaleString('en-US')} rows`, {
    ...eachJob(onCommandLine),
    '--format xlsx': () => onCommandLine(plain, '--format', 'xlsx'),
    '--format parquet': () => onCommandLine(plain, '--format', 'parquet'),
    'sluice profile': () => timed(sluice('profile', join(people(size), 'people.csv'), '--out', OUT)).figures,
    'sluice profile, 1,000 columns': () => timed(sluice('profile', wide, '--out', OUT)).figures,
    'sluice suggest': () => timed(sluice('suggest', join(people(size), 'people.csv'))).figures,
  });
});

test('features in the browser', async () => {
  const run = ({ files, rows, runsTwice }: Job) =>
    inBrowser(async (page) => {
      const longestTask = await watchTasks(page);
      let seconds = await secondsOf(() => chooseFiles(page, files).then(() => runFlow(page)));
      if (runsTwice) {
        await page.addLocatorHandler(page.getByRole('button', { name: /^Append/ }), (button) => button.click());
        seconds = await secondsOf(() => runFlow(page));
      }
      await expect(rowAccount(page)).toContainText(`${rows.toLocaleString('en-US')} read`);
      return { seconds, 'longest task, ms': await longestTask() };
    });
  await sideBySide(
    `Chromium on ${size.toLocaleString('en-US')} rows, from the drop to the end of the run`,
    eachJob(run),
  );
});
