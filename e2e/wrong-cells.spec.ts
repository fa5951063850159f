import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openWelcome } from './steps/app';
import { openFixErrors, fixErrorsView } from './steps/fixing';
import { downloadTable, runFlow } from './steps/results';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

const CITIES = ['Aachen', 'Bremen', 'Cottbus', 'Dresden', 'Erfurt', 'Görlitz', 'Hamburg', 'Kassel'];
const sound = Array.from({ length: 120 }, (_, row) => {
  const [quantity, price] = [1 + (row % 7), 3 + (row % 11)];
  const carrier = row % 3 === 0 ? 'Swift Freight' : 'Blue Parcel';
  return {
    id: `${row + 1}`,
    zip: `${10_115 + 9000 * (row % 8)}`,
    city: CITIES[row % 8],
    quantity: `${quantity}`,
    price: `${price}`,
    total: `${quantity * price}`,
    carrier,
  };
});
const FAULTS: Record<number, object> = {
  1: { city: 'Bermen' },
  5: { city: 'GÃ¶rlitz' },
  6: { city: 'Kassel' },
  10: { total: '41' },
  20: { total: '8' },
  30: { carrier: 'SWIFT FREIGHT' },
  31: { carrier: 'Blue Parcle' },
};
const lines = sound.map((row, i) => Object.values({ ...row, ...FAULTS[i] }).join());
const ORDERS = { name: 'orders.csv', content: `${Object.keys(sound[0] ?? {}).join()}\n${lines.join('\n')}\n` };

test('wrong cells are found with no rule written, and mended from a list', async ({ page }) => {
  await openWelcome(page);
  await dropFile(page, ORDERS);
  await page.getByRole('region', { name: 'Columns' }).getByRole('button', { name: 'Profile' }).click();
  await button(page, /rules find errors$/).click({ timeout: 60_000 });
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('listitem').first()).toContainText(/same zip have the same city.*Holds in 117 of 120/);
  await dialog.getByRole('button', { name: /^Add: Rows with the same zip/ }).click();
  await dialog.getByRole('button', { name: 'Add: total is quantity times price' }).click();
  await expectAccessible(page);
  await button(page, 'Close').click();
  await runFlow(page);

  await openFixErrors(page);
  await expect(button(page, 'Use Bremen')).toBeVisible();
  await button(page, 'Review proposed values for 5 cells').click();
  await expect(dialog.getByRole('row', { name: /Kassel.*Hamburg/ })).toContainText(
    'As in 14 of 15 rows with zip "64115"',
  );
  await dialog.getByRole('checkbox', { name: 'Take total: 41 to 52' }).uncheck();
  await expectAccessible(page);
  await button(page, 'Fix 4 cells').click();
  await button(page, 'Review proposed values for 1 cell').click();
  await button(page, 'Fix 1 cell').click();
  await expect(fixErrorsView(page)).toContainText('5 of these 5 rows corrected');

  await button(page, 'Group spellings').click();
  await dialog.getByRole('combobox', { name: 'Column' }).fill('carrier');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Replace in 1 cell')).toBeVisible();
  await dialog.getByRole('checkbox', { name: 'Take all' }).check();
  await expectAccessible(page);
  await button(page, 'Replace in 2 cells').click();

  await button(page, 'Back to flow').click();
  await runFlow(page);
  expect(await downloadTable(page, 'Target')).toEqual(sound);
});
