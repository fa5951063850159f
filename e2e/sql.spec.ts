import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { openFlow } from './steps/app';
import { STAFF_FLOW, staffFile } from './steps/fixing';
import { downloaded } from './steps/results';

async function openScript(page, flow, ...more) {
  await openFlow(page, flow, [staffFile(), ...more]);
  await page.getByRole('button', { name: /flow menu/i }).click();
  await page.getByRole('menuitem', { name: 'Export as SQL' }).click();
  return page.getByRole('dialog');
}

test('a flow is shown and downloaded as a script for either database', async ({ page }) => {
  const dialog = await openScript(page, STAFF_FLOW);
  const script = dialog.getByRole('region', { name: 'Script' });
  await expect(script).toContainText('CREATE OR REPLACE TABLE "E$_STAFF"');
  await expectAccessible(page);
  await dialog.getByText('Spark', { exact: true }).click();
  await expect(script).toContainText('RENAME TO `E_STAFF`');
  const file = await downloaded(page, () => dialog.getByRole('button', { name: 'Download' }).click());
  expect(file.bytes.toString()).toBe(await script.textContent());
});

test('the dialog and the script say which table stands in for a workbook', async ({ page }) => {
  const nodes = [
    { name: 'staff', kind: 'source', file: 'staff.csv' },
    { name: 'STAFF', kind: 'target', from: 'staff' },
    { name: 'shop', kind: 'source', file: 'shop.xlsx' },
    { name: 'SHOP', kind: 'target', from: 'shop' },
  ];
  const workbook = { name: 'shop.xlsx', content: readFileSync('e2e/fixtures/shop.xlsx') };
  const dialog = await openScript(page, { ...STAFF_FLOW, nodes }, workbook);
  const needs = dialog.getByRole('list', { name: 'Before it runs, it needs' }).getByRole('listitem');
  const table = /A table or a view named shop_source, with the rows of the sheet .*, which is a workbook\./;
  await expect(needs).toHaveText([/^The file staff\.csv/, table]);
  await expect(dialog.getByRole('region', { name: 'Script' })).toContainText(table);
  await dialog.getByText('Spark', { exact: true }).click();
  await expect(needs).toHaveText([/named staff_source/, /named shop_source/]);
});

test('a flow that a script cannot hold is refused by node', async ({ page }) => {
  const nodes = STAFF_FLOW.nodes.map((node) => (node.kind === 'target' ? { ...node, mode: 'append' } : node));
  const dialog = await openScript(page, { ...STAFF_FLOW, nodes });
  await expect(dialog).toContainText('STAFF: A target in a script can only be loaded by replace.');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeDisabled();
});
