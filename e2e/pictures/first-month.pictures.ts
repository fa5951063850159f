import { expect, type Locator, type Page, test } from '@playwright/test';
import { dropFile, expectSaved, openWelcome } from '../steps/app';
import { canvas, drag, node, pointOn, selectNode } from '../steps/canvas';
import { expectFailing, fillField, inspector } from '../steps/inspector';
import { openFixErrors, fixErrorsView } from '../steps/fixing';
import {
  chooseDownload,
  downloaded,
  downloadTable,
  gridRows,
  openTab,
  results,
  rowAccount,
  runFlow,
} from '../steps/results';
import { NOVEMBER, OCTOBER } from './deliveries';

const press = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true }).click();

async function takePicture(page: Page, name: string) {
  await expectSaved(page);
  await page.mouse.move(0, 0);
  // The canvas glides into place.
  await page.waitForTimeout(1000);
  await page.screenshot({ path: `docs/pictures/${name}.png`, animations: 'disabled' });
}

/** Runs the flow as on that day. Playwright's clock does not reach the worker that dates a run. */
async function runOn(page: Page, day: string) {
  const start = Date.parse(`${day}T09:00Z`);
  await page.clock.setSystemTime(start);
  for (const worker of page.workers())
    await worker.evaluate((time) => {
      const offset = time - performance.now();
      Date.now = () => Math.round(offset + performance.now());
      globalThis.Date = new Proxy(Date, {
        construct: (real, given) => Reflect.construct(real, given.length > 0 ? given : [Date.now()]),
      });
    }, start);
  await runFlow(page);
}

async function giveOwner(page: Page, rule: string, owner: string) {
  await selectNode(page, rule);
  const options = inspector(page).getByRole('button', { name: /^More options/ });
  if ((await options.getAttribute('aria-expanded')) !== 'true') await options.click();
  await fillField(page, 'Owner', owner);
}

// What it expects is what the page's text says.
test('the pictures of docs/first-month.md', async ({ page }) => {
  const dialog = page.getByRole('dialog');

  await test.step('rules', async () => {
    await openWelcome(page);
    await dropFile(page, OCTOBER);
    await press(page.getByRole('region', { name: 'Columns' }), 'Profile');
    await press(page, 'Add: ID is unique');
    await press(page, '3 rules find errors');
    for (const rule of [/^Add: Country/, /^Add: Email/, /^Add: Terms is from 0 to 140/]) await press(dialog, rule);
    await press(dialog, 'Close');
    await expect(page.getByRole('status', { name: 'Rules added' })).toContainText(/4 rules added.*8 errors/);
    await takePicture(page, 'suggestions');

    await press(page, 'Open the flow');
    await selectNode(page, 'RANGE_TERMS');
    await fillField(page, 'At most', '90');
    await expectFailing(page, 3);
    await expect(node(page, 'SUPPLIERS')).toContainText('191 would load');
    await takePicture(page, 'rule');
    await giveOwner(page, 'RANGE_TERMS', 'Purchasing');
    await giveOwner(page, 'PATTERN_EMAIL', 'Accounts');
    await press(page, 'Hide the settings');
    await press(page, 'Hide the columns and nodes');
  });

  await test.step('the first run', async () => {
    await runOn(page, '2026-10-05');
    await expect(rowAccount(page)).toContainText(/200 read.*191 loaded.*9 rejected/);
    const edge = await pointOn(page.getByRole('separator', { name: 'Height of the results' }));
    await drag(page, edge, { ...edge, y: edge.y - 40 });
    await press(page, 'Fit the flow in view');
    await expect(gridRows(page)).toHaveCount(9);
    await takePicture(page, 'errors');
  });

  await test.step('fix, accept and send', async () => {
    await openFixErrors(page);
    await press(fixErrorsView(page), 'Use Germany');
    await fixErrorsView(page).getByRole('checkbox', { name: 'Always replace this value' }).check();
    await expect(fixErrorsView(page)).toContainText('Passes this rule');
    await takePicture(page, 'fix');
    await press(fixErrorsView(page), 'Always replace');
    await press(fixErrorsView(page), 'Back to flow');

    await openTab(page, 'Errors');
    await gridRows(page).filter({ hasText: 'S1009' }).click();
    await press(page, 'Accept…');
    const accept = page.getByRole('dialog', { name: 'Accept as an exception' });
    await accept.getByLabel('Reason').fill('Agreed in the contract');
    await accept.getByLabel('Your name').fill('Steward');
    await press(accept, 'Accept');
    await press(dialog, 'Close');
    await runOn(page, '2026-10-05');
    await expect(rowAccount(page)).toContainText(/195 loaded.*5 rejected/);
    expect(await downloadTable(page, 'Target')).toHaveLength(195);

    await chooseDownload(page, 'Send errors to their owners…');
    await expect(dialog.getByRole('row')).toHaveText([/Records/, 'Accounts3', 'Purchasing2']);
    await downloaded(page, () => press(dialog, 'Download 2 workbooks'));
  });

  await test.step('next month', async () => {
    await dropFile(page, NOVEMBER, canvas(page).getByText(OCTOBER.name));
    await expect(node(page, 'suppliers')).toContainText(NOVEMBER.name);
    await page.getByRole('region', { name: 'Notices' }).getByRole('button').last().click();
    await runOn(page, '2026-11-02');
    const counts = results(page).getByRole('group', { name: 'Errors over time' });
    await expect(counts).toContainText(/1 new.*2 still open.*3 fixed/);
    await press(counts, 'See all 3 open');
    await expect(gridRows(page)).toContainText(['2026-11-02', '2026-10-05', '2026-10-05']);
    await expect(node(page, 'FIX')).toContainText('4 changed');
    await press(page, 'Fit the flow in view');
    await takePicture(page, 'next-month');

    await press(counts, 'Scorecard');
    await page.getByLabel('Goal').fill('98');
    await page.keyboard.press('Enter');
    const card = page.frameLocator('iframe[title=Scorecard]');
    await page.getByLabel('Goal').blur();
    await expect(card.getByText(/98.5% .* up from 97.5%. The goal of 98% is met, but only after/)).toBeVisible();
    await takePicture(page, 'scorecard');
  });
});
