import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { rowAccount } from '../e2e/steps/results';
import { chooseFiles, downloadCsv, inBrowser, runFlow, secondsFromDrop } from './in-browser';
import { emptyOut, OUT, people, readJson, sideBySide, sluice, timed } from './measure';

const filesOf = (rows: number): string[] =>
  ['flow.json', 'people.csv', 'countries.csv'].map((name) => join(people(rows), name));
const expectedOf = (rows: number) => readJson(join(people(rows), 'expected.json'));

/** What the page's process holds, its workers included, in GB. Only Linux tells. */
async function rendererMemory(page: Page): Promise<number> {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]);
  return Math.max(...sizes.map(Number)) / 2 ** 20;
}

test('size: 5 and 50 million rows within 2 GB', async () => {
  const capped = (rows: number) => () => {
    const { figures, stdout } = timed(sluice('run', filesOf(rows)[0], '--out', OUT, '--json', '--memory', '2'));
    expect(JSON.parse(stdout).targets.PEOPLE).toMatchObject(expectedOf(rows));
    return figures;
  };
  await sideBySide('With --memory 2', { '5 million rows': capped(5e6), '50 million rows': capped(50e6) });
});

test('size: 20 million rows in the browser', async () => {
  const [files, { passed }] = [filesOf(20e6), expectedOf(20e6)];
  emptyOut();
  await inBrowser(async (page) => {
    const seconds = await secondsFromDrop(page, files, async () => {
      await runFlow(page);
      await expect(rowAccount(page)).toContainText(`${passed.toLocaleString('en-US')} loaded`, { timeout: 10_000 });
      await downloadCsv(page, 'Errors');
      await downloadCsv(page, 'Target');
    });
    console.table([{ seconds, GB: await rendererMemory(page) }]);
  });
});

/** After an ordinary collection V8 keeps its empty nursery, which grows with use. It gives that back when memory is short. */
const COLLECTIONS = {
  ordinary: 'gc()',
  'as when memory is short': "gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })",
};

test('size: fifty runs in one tab', async () => {
  await inBrowser(async (page) => {
    await chooseFiles(page, filesOf(200_000));
    const memory: Record<string, number[]> = {};
    for (let run = 1; run <= 50; run++) {
      await runFlow(page);
      if (run % 45 !== 5) continue;
      for (const [name, script] of Object.entries(COLLECTIONS)) {
        for (const thread of [page, ...page.workers()]) await thread.evaluate(script);
        // Freed pages go back to the system a little later.
        await page.waitForTimeout(1500);
        (memory[name] ??= []).push(await rendererMemory(page));
      }
    }
    console.table(
      Object.entries(memory).map(([collection, [fifth, last]]) => ({
        collection,
        'GB after 5 runs': fifth,
        'GB after 50': last,
        ratio: last / fifth,
      })),
    );
  });
});
