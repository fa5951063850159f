import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, expectSaved, openFlow, openWelcome, type TestFile } from './steps/app';
import { node } from './steps/canvas';
import { runFlow } from './steps/results';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const row = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });
const sides = (page: Page) => page.getByRole('table', { name: 'Comparison' }).getByRole('columnheader');

const FLOW = {
  version: 1,
  name: 'Orders',
  nodes: [
    { name: 'orders', kind: 'source', file: 'orders.csv' },
    { name: 'LOADED', kind: 'target', from: 'orders' },
  ],
};

function orders(month: number, name = 'orders.csv'): TestFile {
  const lines = Array.from({ length: 600 }, (_, at) => {
    const status = (at % 20 === 0) === (month === 1) ? 'failed' : 'paid';
    return [
      600 * month + at,
      `2025-0${month}-${10 + (at % 18)}`,
      status,
      `P-${100 + month + 10 * (at % 60)}`,
      40 * month + (at % 21),
    ].join();
  });
  return { name, content: ['id,day,status,product,margin', ...lines].join('\n') };
}

const storedTitles = (page: Page) =>
  page.evaluate(async () => {
    const answer = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('sluice'));
    const records = await answer(database.transaction('profiles').objectStore('profiles').getAll());
    database.close();
    return records.map(({ title }) => title);
  });

async function replace(page: Page, file: TestFile, earlier: string) {
  await dropFile(page, file, node(page, 'orders').getByText(/\.csv$/));
  await expectSaved(page);
  await expect.poll(() => storedTitles(page)).toContain(earlier);
}

async function compareWith(page: Page, item: RegExp) {
  await button(page, 'Compare with…').click();
  await page.getByRole('menuitem', { name: item }).first().click();
}

test('last month is compared without foresight, on the left', async ({ page }) => {
  await openFlow(page, FLOW, [orders(1)]);
  await runFlow(page);
  await replace(page, orders(2), 'orders.csv');
  await button(page, 'Profile orders').click();
  await compareWith(page, /^orders.csv Replaced/);
  await expect(sides(page)).toContainText(['Column', 'Replaced', 'As it is now', 'What moved']);
  await expect(row(page, 'id')).toContainText('New values are usual here');
  await expect(row(page, 'day')).toContainText(/Later dates.*2025-01-10 to 2025-01-27\s+2025-02-10/);
  await expect(row(page, 'status')).toContainText(/Share of paid 95.0%\s+5.0%/);
  await row(page, 'product').getByRole('button', { name: 'Show all' }).first().click();
  await expect(row(page, 'product')).toContainText(/New values all 60: P-102 .* P-692 Show fewer/);
  await page.getByLabel('Only the 3 columns that moved').check();
  await expect(row(page, 'margin')).toContainText(/Median 50\s+90/);
  await expectAccessible(page);
  await button(page, 'Swap sides').click();
  await expect(row(page, 'status')).toContainText(/Share of paid 5.0%\s+95.0%/);

  // The target still holds January, until the next run.
  await compareWith(page, /^LOADED/);
  await expect(sides(page)).toContainText(['Column', 'LOADED', 'orders.csv']);
  await runFlow(page);
  await button(page, 'Profile orders').click();
  await compareWith(page, /^LOADED/);
  await expect(sides(page)).toContainText(['Column', 'orders.csv', 'LOADED']);
  await expect(page.getByText('No column moved')).toBeVisible();
  await expect(page.getByRole('group', { name: 'How the file is read' }).getByRole('button')).toHaveCount(1);
});

test('a replaced file is profiled unasked, also after a reload, and only the last 12 are kept', async ({ page }) => {
  await openFlow(page, FLOW, [orders(1)]);
  for (let n = 1; n <= 13; n++) await replace(page, orders(2, `${n}.csv`), n > 1 ? `${n - 1}.csv` : 'orders.csv');
  await page.reload();
  await page.getByRole('link', { name: 'Runs' }).click();
  const jobs = page.getByRole('table', { name: 'Profiles' }).getByRole('row').filter({ hasText: 'Completed' });
  await expect(jobs).toHaveCount(12);
  await expect(jobs.filter({ hasText: 'orders.csv' })).toHaveCount(0);

  await jobs.filter({ hasText: 'of 1.csv' }).getByRole('button').click();
  await compareWith(page, /^12.csv/);
  await expect(sides(page)).toContainText(['Column', /^1.csv/, /^12.csv/]);
});

test('of two sources, the older file is on the left', async ({ page }) => {
  await openWelcome(page);
  await dropFile(page, orders(1, 'january.csv'));
  await expectSaved(page);
  await dropFile(page, orders(2, 'february.csv'));
  await button(page, 'Profile february').click();
  await compareWith(page, /^january.csv/);
  await expect(sides(page)).toContainText(['Column', 'january.csv', 'february.csv']);
});

test('a replaced file that cannot be read says why when it is chosen', async ({ page }) => {
  await openFlow(page, FLOW, [{ name: 'orders.csv', content: '%PDF-1.7\n\0\0\0' }]);
  await replace(page, orders(1), 'orders.csv');
  await button(page, 'Profile orders').click();
  await compareWith(page, /^orders.csv Replaced/);
  await expect(page.getByRole('region', { name: 'Profiling job' }).getByRole('alert')).toContainText('PDF');
});
