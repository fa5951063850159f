import { expect, type Page, test } from '@playwright/test';
import { forTests } from './chromium.mjs';
import { dropFile, expectSaved, openFlow, savedFlow } from './steps/app';
import { canvas } from './steps/canvas';
import { downloadTable, results, rowAccount, runFlow } from './steps/results';

// WebAssembly gets 200 MB.
test.use({ launchOptions: forTests('--wasm-max-mem-pages=3200') });

const ids = (count: number) => ({
  name: 'ids.csv',
  content: `ID\n${Array.from({ length: count }, (_, i) => `${i + 1}\n`).join('')}`,
});

const flowOf = (where: string) => ({
  version: 1,
  name: 'Ids',
  nodes: [
    { name: 'ids', kind: 'source', file: 'ids.csv' },
    { name: 'CHECK', kind: 'condition', from: 'ids', where },
    { name: 'IDS', kind: 'target', from: 'CHECK' },
  ],
});

async function expectFailure(page: Page, words: RegExp): Promise<void> {
  await runFlow(page);
  await expect(results(page).getByRole('alert')).toContainText(words);
}

test('a run that runs out of memory says so, and the next one works', async ({ page }) => {
  const flow = flowOf("REPLACE(RPAD(ID, 1000, 'x'), 'x', RPAD(ID, 1000, 'y')) LIKE '1%y'");
  await openFlow(page, flow, [ids(3000)]);
  await expectFailure(page, /no target changed.*not enough memory/);
  expect(await savedFlow(page)).toMatchObject(flow);

  await dropFile(page, ids(3), canvas(page).getByText('ids.csv'));
  await expectSaved(page);
  await runFlow(page);
  await expect(rowAccount(page)).toContainText('3 read = 1 loaded + 2 rejected');
});

test('an engine that dies is noticed, and the next run starts another', async ({ page }) => {
  await openFlow(page, flowOf('ID <= 2'), [ids(3)]);
  await expect(rowAccount(page)).toContainText('2 would load');
  const engine = page.workers().find((worker) => /\/worker-[^/]+$/.test(worker.url()));
  await engine!.evaluate(() => void setTimeout(close));
  await expect(page.getByText(/Sluice's engine stopped/).first()).toBeVisible();
  await runFlow(page);
  await expect(rowAccount(page)).toContainText('3 read = 2 loaded + 1 rejected');
});

// The target's bytes are copied by Sluice, and the errors are written by DuckDB.
for (const [table, rows, passed] of [
  ['target', 100_000, 100_000],
  ['errors', 20_000, 1],
] as const) {
  test(`a disk with no room for the ${table} fails the run, and the next one works`, async ({ page, baseURL }) => {
    await openFlow(page, flowOf(`ID <= ${passed}`), [ids(rows)]);
    await runFlow(page);
    const browser = await page.context().newCDPSession(page);
    const { origin } = new URL(baseURL);
    const { usage } = await browser.send('Storage.getUsageAndQuota', { origin });
    await browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 200_000 });
    await expectFailure(page, /no target changed.*disk is full/);
    expect(await downloadTable(page, 'Target')).toHaveLength(passed);

    await browser.send('Storage.overrideQuotaForOrigin', { origin });
    await runFlow(page);
    await expect(results(page).getByRole('alert')).toBeHidden();
    expect(await downloadTable(page, 'Target')).toHaveLength(passed);
  });
}

const DEATHS = {
  'ends without a word': 'close()',
  throws: 'throw new RangeError("Array buffer allocation failed")',
  traps: `postMessage({ requestId: data.messageId, type: 'ERROR', data: { name: 'RuntimeError', message: 'unreachable' } })`,
};

for (const [how, script] of Object.entries(DEATHS)) {
  test(`a database that ${how} is replaced, and the last run's tables stay`, async ({ page }) => {
    await openFlow(page, flowOf('ID < 3'), [ids(3)]);
    await runFlow(page);
    await expect(results(page)).toContainText('1 error in 1 row');
    const database = page.workers().find((worker) => worker.url().includes('duckdb'));
    await database.evaluate(`{
      const answer = onmessage;
      onmessage = ({ data }) => { if (!/COPY/.test(data.data)) return answer({ data }); ${script} };
    }`);
    await expectFailure(page, /no target changed.*database stopped/);
    expect(await downloadTable(page, 'Errors')).toMatchObject([{ ID: '3' }]);

    await runFlow(page);
    await expect(results(page).getByRole('alert')).toBeHidden();
    expect(await downloadTable(page, 'Target')).toEqual([{ ID: '1' }, { ID: '2' }]);
  });
}
