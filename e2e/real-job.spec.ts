import { expect, type Locator, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, expectSaved, openFlow, openWelcome } from './steps/app';
import { canvas, checkpoint, expectPath, node, paletteEntry, pointOn, selectNode } from './steps/canvas';
import { fillField, inspector } from './steps/inspector';
import { downloadTable, grid, gridRows, openTab, results, rowAccount, runFlow, showAsTable } from './steps/results';
import { SUPPLIER_FLOW, supplierBook } from './steps/suppliers';

test.use({ viewport: { width: 1280, height: 720 } });

const openSuppliers = async (page: Page) => openFlow(page, SUPPLIER_FLOW, [await supplierBook()]);
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click();
const widthOf = async (element: Locator) => (await element.boundingBox())?.width;

/** The parts of the drawn errors whose text is shortened, or reaches past the window or a box that would clip it. */
const cutParts = (page: Page): Promise<string[]> =>
  grid(page)
    .locator('[data-part]')
    .evaluateAll((parts) =>
      parts.flatMap((part) => {
        const range = document.createRange();
        range.selectNodeContents(part);
        const text = range.getBoundingClientRect();
        const line = part.closest('[role=row]')!.getBoundingClientRect();
        let isCut = text.width === 0 || text.bottom > line.bottom + 1 || part.textContent.includes('…');
        for (let box: Element | null = part; box; box = box.parentElement) {
          const { left, right } = box.getBoundingClientRect();
          const clips = box === document.documentElement || getComputedStyle(box).overflowX !== 'visible';
          if (clips && (text.left < left - 1 || text.right > right + 1)) isCut = true;
        }
        return isCut ? part.textContent : [];
      }),
    );

async function expectUncut(page: Page): Promise<void> {
  await expect(gridRows(page).first()).toBeVisible();
  for (const part of ['key', 'column', 'value', 'reason'])
    await expect(gridRows(page).filter({ hasNot: page.locator(`[data-part=${part}]`) })).toHaveCount(0);
  await expect.poll(() => cutParts(page)).toEqual([]);
  expect(await grid(page).evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0);
}

test('each error of a wide workbook shows its key, value and whole reason, and opens its record', async ({ page }) => {
  test.slow();
  await openSuppliers(page);
  await runFlow(page);
  await expect(node(page, 'Suppliers')).toContainText('25 columns');
  const email = gridRows(page).filter({ hasText: '700003' });
  await expect(email).toContainText('Okafor & Daughters GmbH & Co. KG');
  await expect(email.locator('[data-part]')).toHaveText([
    '700003',
    'Email address of the accounts contact',
    'accounts.payable(at)nordic-cold-chain-logistics.example',
    /^Email address of the accounts contact must match .*logistics\.example"$/,
  ]);
  await expectUncut(page);
  await expectAccessible(page);

  await test.step('also between both side panels', async () => {
    await selectNode(page, 'SUPPLIER_MASTER');
    await expect(inspector(page)).toBeVisible();
    await openTab(page, 'Errors');
    await expect(email).toBeVisible();
    await expectUncut(page);
  });

  await test.step('a record has all its errors and cells, and a duplicate stands beside its twin', async () => {
    await gridRows(page).first().click();
    const record = page.getByRole('dialog', { name: '700002 · Ateliers Lefèvre S.A.' });
    await expect(record.getByRole('listitem')).toHaveText([/PAYMENT_TERMSAccept/, /FK_COUNTRYAccept/]);
    await expect(record.getByRole('term')).toHaveCount(25);
    await press(page, 'Next');
    await expect(page.getByRole('dialog', { name: /^700003/ })).toBeVisible();
    await press(page, 'Next');
    await expect(page.getByRole('dialog').getByRole('row', { name: /^City/ })).toContainText('LeedsAix-en-Provence');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(gridRows(page).filter({ hasText: 'Row 6' }).first()).toContainText(
      'Duplicate of 700001 Nordic Cold Chain Logistics International Ltd (in the target)',
    );
  });

  await test.step('the download keeps its columns, and the wide table is a click away', async () => {
    const [first = {}] = await downloadTable(page, 'Errors');
    expect(Object.keys(first).filter((name) => !name.startsWith('ODI_'))).toHaveLength(25);
    await showAsTable(page);
    await expect(grid(page)).toHaveAttribute('aria-colcount', '28');
  });
});

test('30 rules are readable at once, the panels fold, and the results follow the selection', async ({ page }) => {
  test.slow();
  await openSuppliers(page);
  await expect(checkpoint(page, 'PK_SUPPLIER_NUMBER')).toContainText('23 rules');
  for (const name of ['Suppliers', 'Banks', 'Countries', 'SUPPLIER_MASTER', 'E$_COUNTRY_LIST'])
    await expect(node(page, name)).toBeInViewport({ ratio: 0.99 });
  await expect(canvas(page).getByText('looked up').first()).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByTitle('Zoom to 100%')).toHaveText(/^(9\d|100)%$/);

  await expect(inspector(page)).toBeHidden();
  await press(page, 'Hide the columns and nodes');
  expect(await widthOf(results(page))).toBe(1280);

  await runFlow(page);
  await checkpoint(page, 'NN_IBAN').getByRole('button', { name: 'Open the checkpoint' }).click();
  await pointOn(node(page, 'NN_IBAN'));
  await selectNode(page, 'NN_IBAN');
  await expect(results(page).getByRole('combobox', { name: 'Target' })).toHaveValue('BANK_ACCOUNTS');
  await fillField(page, 'Message', 'Ask for the account');
  await expect(rowAccount(page)).toContainText('60 read');
  await press(page, 'Hide the settings');
  await expect(inspector(page)).toBeHidden();
  expect(await widthOf(results(page))).toBe(1280);

  await press(page, /^Branch in view/);
  await page.getByRole('menuitem', { name: 'Countries → COUNTRY_LIST' }).click();
  await expectPath(page, 'Countries', 'PK_COUNTRY', 'NN_COUNTRY_1', 'NN_COUNTRY_2', 'COUNTRY_LIST');
  await expect(rowAccount(page)).toContainText('3 read');
  await expectAccessible(page);
  await press(page, 'Show all branches');
  await expect(node(page, 'Suppliers')).toBeInViewport({ ratio: 0.99 });

  await press(page, 'Open all checkpoints');
  await press(page, 'Fit the flow in view');
  await expect(page.getByTitle('Zoom to 100%')).toHaveText('40%');
  const words = node(page, 'PK_SUPPLIER_NUMBER').getByText('Supplier number unique');
  expect(0.4 * (await words.evaluate((text) => parseFloat(getComputedStyle(text).fontSize)))).toBeGreaterThan(10.5);
});

test('a new flow gets good names and the services that suit it, and is first on the next visit', async ({ page }) => {
  test.slow();
  const lines = ['1,DE136695976,DE89370400440532013000', '2,ATU13585627,GB82WEST12345698765432', '3,DE136695976,none'];
  await openWelcome(page);
  await dropFile(page, { name: 'suppliers_2026_11.csv', content: `ID,Tax,Account\n${lines.join('\n')}\n` });
  await page
    .getByRole('region', { name: 'Columns' })
    .getByRole('button', { name: /^Account / })
    .click();
  await page.getByRole('button', { name: /Check and cleanse: IBAN.*1 row/ }).click();
  await expect(node(page, 'SUPPLIERS')).toContainText('2 would load');

  await page.getByRole('searchbox', { name: 'Search nodes' }).fill('vat');
  await expect(paletteEntry(page, 'VAT number')).toBeVisible();
  await press(page, 'Rule catalogue');
  await page.getByLabel('Search rules').fill('iban');
  await expect(page.getByRole('group', { name: 'Services that check and cleanse' })).toContainText('IBAN');
  await page.keyboard.press('Escape');

  await expectSaved(page);
  await openWelcome(page);
  const flows = page.getByRole('region', { name: 'Recent flows' });
  await expect(flows.getByText('suppliers', { exact: true })).toBeInViewport({ ratio: 0.99 });
  expect((await pointOn(flows)).y).toBeLessThan((await pointOn(page.getByRole('button', { name: 'Choose a file' }))).y);
  await expectAccessible(page);
});
