import { expect } from '@playwright/test';
import { rowAccount } from '../e2e/steps/results';
import { inBrowser, runFlow, secondsFromDrop, secondsOf, watchTasks } from './in-browser';
import type { Job } from './jobs';
import { type Figures, OUT, sluice, timed } from './measure';

export function onCommandLine({ files: [flow], rows, runsTwice }: Job, ...options: string[]): Figures {
  const command = sluice('run', flow, '--out', OUT, '--json', ...options);
  if (runsTwice) timed(command);
  const { figures, stdout } = timed(runsTwice ? [...command, '--append-again'] : command);
  expect(JSON.parse(stdout).targets.PEOPLE.read).toBe(rows);
  return figures;
}

export const inChromium = ({ files, rows, runsTwice }: Job): Promise<Figures> =>
  inBrowser(async (page) => {
    const longestTask = await watchTasks(page);
    let seconds = await secondsFromDrop(page, files, runFlow);
    if (runsTwice) {
      // An append of the same rows is refused, until the user overrules that.
      page.click('button:text("Append again")').catch(() => undefined);
      seconds = await secondsOf(() => runFlow(page));
    }
    const longest = await longestTask();
    await expect(rowAccount(page)).toContainText(`${rows.toLocaleString('en-US')} read`);
    return { seconds, 'longest task, ms': longest };
  });
