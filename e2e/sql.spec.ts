import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { openFlow } from './steps/app';
import { STAFF_FLOW, staffFile } from './steps/repair';
import { downloaded } from './steps/results';

async function openScript(page, flow) {
  await openFlow(page, flow, [staffFile()]);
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

test('a flow that a script cannot hold is refused by node', async ({ page }) => {
  const nodes = STAFF_FLOW.nodes.map((node) => (node.kind === 'target' ? { ...node, mode: 'append' } : node));
  const dialog = await openScript(page, { ...STAFF_FLOW, nodes });
  await expect(dialog).toContainText('STAFF: A target in a script can only be loaded by replace.');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeDisabled();
});
