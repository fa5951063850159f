import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openWelcome, savedFlow, type TestFile } from './steps/app';
import { node } from './steps/canvas';
import { CLINICS } from './steps/clinics';
import { inspector } from './steps/inspector';
import { downloaded, downloadTable, openTab, results, runFlow } from './steps/results';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const row = (page: Page, name: string) =>
  page.getByRole('row').filter({ has: page.getByRole('rowheader', { name: new RegExp(`^${name}\\b`) }) });
const rulesAdded = (page: Page) => page.getByRole('status', { name: 'Rules added' });

async function choose(page: Page, menu: string | RegExp, item: string | RegExp) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).first().click();
}

async function profileOf(page: Page, file: TestFile) {
  await openWelcome(page);
  await dropFile(page, file);
  await page.getByRole('region', { name: 'Columns' }).getByRole('button', { name: 'Profile' }).click();
}

async function expectRows(page: Page, count: string) {
  const rows = page.getByRole('dialog').filter({ has: page.getByRole('grid') });
  await expect(rows).toContainText(`${count} rows in`);
  await rows.getByRole('button', { name: 'Close' }).click();
}

test('a dropped file goes through suggestions to a run, and is compared with its target', async ({ page }) => {
  await profileOf(page, CLINICS);
  await expect(row(page, 'Zip')).toContainText('3 are not numbers');
  await expect(row(page, 'Beds')).toContainText('99.0%');
  await button(page, /^Add: Zip has 5 digits/).click();
  await button(page, /^Add: Beds is filled in/).dblclick();
  await button(page, /^Add: ID is unique/).click();
  await expect(rulesAdded(page)).toContainText('3 rules added');
  await button(page, /^Added: ID is unique/).click();
  await expect(rulesAdded(page)).toHaveText(/2 rules added.*5 errors in 5 rows: 195 pass \+ 5 rejected = 200/);
  await expectAccessible(page);

  await runFlow(page);
  expect((await downloadTable(page, 'Errors')).map(({ ID }) => ID)).toEqual(['10', '20', '30', '40', '50']);
  await results(page).getByRole('button', { name: 'Profile this table' }).click();
  await expect(page.getByText(/^5 rows · /)).toBeVisible();
  await page.goBack();

  await openTab(page, 'Target');
  await results(page).getByRole('button', { name: 'Profile this table' }).click();
  await button(page, /^north: /).click();
  await expectRows(page, '48 of 195');
  await choose(page, 'Compare with…', /^clinics.csv/);
  await expect(row(page, 'Zip')).toContainText(/Not of its type 3 \(1.5%\)\s+0/);
  await expectAccessible(page);
});

test('figures show their rows, a type can be set, and the profile downloads', async ({ page }) => {
  await profileOf(page, CLINICS);
  await button(page, '2 empty').click();
  await expect(page.getByRole('grid')).toBeVisible();
  await expectAccessible(page);
  await expectRows(page, '2 of 200');
  await expect(button(page, '2 empty')).toBeFocused();
  await button(page, '99a99: 3 rows').press('Enter');
  await expectRows(page, '3 of 200');

  await button(page, 'Beds').click();
  const detail = page.getByRole('dialog', { name: 'Beds', exact: true });
  await expect(detail).toContainText(/Null count2.*Min value10Max value49.*Median/);
  await expectAccessible(page);
  const bar = detail.getByRole('toolbar', { name: 'histogram' }).getByRole('button').first();
  const inBar = /(\d+) rows$/.exec((await bar.getAttribute('aria-label')) ?? '')?.[1];
  await bar.press('Enter');
  await expectRows(page, `${inBar} of 200`);
  await page.keyboard.press('Escape');

  await choose(page, /^Type of Zip/, 'Text');
  await expect(button(page, 'Type of Zip: Text')).toBeVisible();
  expect((await savedFlow(page)).nodes[0].types).toEqual({ Zip: 'text' });

  const json = await downloaded(page, () => choose(page, 'Download profile', 'WhereScape'));
  expect(JSON.parse(String(json.bytes)).table_metrics[0].metric_values).toMatchObject([{ value: '200' }]);
  const html = await downloaded(page, () => choose(page, 'Download profile', 'Report'));
  expect(html.name).toBe('clinics profile.html');
  expect(String(html.bytes)).toContain('99a99');

  await choose(page, /^Type of Zip/, 'Detect');
  await page.getByRole('combobox', { name: 'Header' }).selectOption('No header');
  await expect(page.getByText(/^201 rows · /)).toBeVisible();
});

test('the cell limit fails a job, and Runs reopens a report of a file that is gone', async ({ page }) => {
  await profileOf(page, CLINICS);
  await button(page, 'Details').click();
  await page.getByRole('textbox', { name: 'Cell limit' }).fill('100');
  await button(page, 'Close').click();
  await button(page, 'Open the flow').click();
  await dropFile(
    page,
    { ...CLINICS, content: `${CLINICS.content}\n201,35001,centre,9` },
    node(page, 'clinics').getByText(CLINICS.name),
  );
  await button(page, 'Profile clinics').click();
  const job = page.getByRole('region', { name: 'Profiling job' });
  await expect(job.getByRole('listitem').filter({ hasText: 'Failed' })).toContainText('Check the cell count');
  await expectAccessible(page);
  await job.getByRole('textbox', { name: 'Cell limit' }).fill('1,000');
  await button(page, 'Try again').click();
  await choose(page, 'Compare with…', /^clinics.csv/);
  await expect(row(page, 'Region')).toContainText('New values centre');

  await page.getByRole('link', { name: 'Runs' }).click();
  const jobs = page.getByRole('table', { name: 'Profiles' }).getByRole('row');
  await expect(jobs).toContainText(['Status', 'Completed', 'Failed', 'Completed']);
  await jobs.last().getByRole('button').click();
  await page.reload();
  await expect(page.getByText(/^200 rows · /)).toBeVisible();
  await button(page, '2 empty').click();
  await expect(page.getByRole('dialog')).toContainText('no longer has the rows');
});

test('each sheet of a workbook has a profile, and a relationship between them is offered', async ({ page }) => {
  // 30 customers with two orders each, and one order of an unknown customer.
  await profileOf(page, 'e2e/fixtures/shop.xlsx');
  await expect(page.getByText(/^30 rows · /)).toBeVisible();
  await choose(page, /^shop.xlsx/, 'Orders');
  await expect(page.getByText(/^61 rows · /)).toBeVisible();
  await button(page, 'add it as a source').click();
  await button(page, '1 relationship').click();
  const details = page.getByRole('dialog');
  await expect(details).toContainText(/In use %100.0.*Top 10 invalid FKs\s*C999/);
  await expectAccessible(page);
  await details.getByRole('button', { name: /^Add: customer_id/ }).click();
  await button(page, 'Close').click();
  await expect(rulesAdded(page)).toContainText('60 pass + 1 rejected');
});

test('a thousand columns show as they come, draw only what is in sight, and the job can be cancelled', async ({
  page,
}) => {
  test.slow();
  const line = (cell: (index: number) => string | number) => Array.from({ length: 1000 }, (_, at) => cell(at)).join();
  const lines = [line((at) => `c${at}`), ...[1, 2, 3, 4, 5, 6].map((factor) => line((at) => at * factor))];
  // The profiler's code is held back, so that the job cannot end before the click.
  let release = () => {};
  const clicked = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(/profile-jobs/, (route) => clicked.then(() => route.continue()));
  await profileOf(page, { name: 'wide.csv', content: lines.join('\n') });
  await page.getByRole('region', { name: 'Profiling job' }).getByRole('button', { name: 'Cancel' }).click();
  release();
  await expect(page.getByRole('alert')).toContainText('cancelled');
  await button(page, 'Try again').click();
  const table = page.getByRole('table', { name: 'Columns' });
  await expect(table.getByRole('button', { name: 'c0', exact: true })).toBeDisabled({ timeout: 60_000 });
  await expect(page.getByText(/\d00 of 1,000 columns/)).toBeVisible();
  await expect(table).toHaveAttribute('aria-rowcount', '1001', { timeout: 240_000 });
  await expect(table.getByRole('button', { name: 'c0', exact: true })).toBeEnabled();
  expect(await table.getByRole('row').count()).toBeLessThan(20);
  await page.getByRole('searchbox', { name: 'Find a column' }).fill('c999');
  await expect(row(page, 'c999')).toContainText('5994');
});

test('a column of percentages has its figures as such, and the source’s types show the signs', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const lines = ['7.5%', '10%', '12.25%', '20%', '3%'].map((rate, i) => `${rate},€${i}.50\n`);
  await openWelcome(page);
  await dropFile(page, { name: 'rates.csv', content: `RATE,PRICE\n${lines.join('')}` });
  await page.locator('[data-source-node]').first().click();
  const typeOf = (name: string) => inspector(page).getByRole('combobox', { name, exact: true }).locator(':checked');
  await expect(typeOf('RATE')).toHaveText('Number in % (detected)');
  await expect(typeOf('PRICE')).toHaveText('Number in € (detected)');
  await page.getByRole('region', { name: 'Columns' }).getByRole('button', { name: 'Profile' }).click();
  await expect(row(page, 'RATE')).toContainText('3% 20%');
  await button(page, 'RATE').click();
  const detail = page.getByRole('dialog', { name: 'RATE', exact: true });
  await expect(detail).toContainText(/Sum value52\.75%Avg value10\.55%.*Median10%/);
  await detail.getByRole('button', { name: 'from 7% to below 8%: 1 row' }).click();
  await expectRows(page, '1 of 5');
});
