import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openSample, savedFlow } from './steps/app';
import { runFlow } from './steps/results';

test('the sample opens on its scorecard, whose goal can be set, and which can be downloaded', async ({ page }) => {
  test.slow();
  await openSample(page, 'Suppliers over three months');
  const card = page.frameLocator('iframe[title=Scorecard]');
  await expect(card.getByRole('heading', { name: 'The last 3 deliveries' })).toBeVisible({ timeout: 180_000 });
  await expect(card.getByText(/The rules changed for .*: added RECENT_AUDIT/)).toBeVisible();
  await expect(card.getByRole('row', { name: /^61 to 90 days [1-9]/ })).toBeVisible();
  await expect(card.getByText(/\d+ rows short of the goal of 98%/)).toBeVisible();

  await page.getByLabel('Goal').fill('94');
  await page.keyboard.press('Enter');
  await expect(card.getByText('The goal of 94% is met, but only after corrections.')).toBeVisible();
  await expect(page.getByText('changed since the last run')).toBeHidden();
  const saving = savedFlow(page);
  await page.getByRole('button', { name: 'Save with the values' }).click();
  expect((await saving).nodes.at(-1).goal).toBe(94);

  const downloaded = async () => {
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download' }).click();
    return readFileSync(await (await download).path(), 'utf8');
  };
  expect(await downloaded()).toMatch(/SUPPLIER_ID S\d+/);
  await page.getByLabel('Example values').uncheck();
  expect(await downloaded()).not.toMatch(/S1\d{3}/);

  await page.getByRole('button', { name: 'Open the flow' }).click();
  await runFlow(page);
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByRole('button', { name: 'Scorecard' }).click();
  await expect(card.getByText('Run 4,')).toBeVisible();
  await expect(card.getByRole('heading', { name: 'The last 3 deliveries' })).toBeVisible();
});
