import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openFlow } from './steps/app';
import { selectNode } from './steps/canvas';
import { chain, inspector, savedNode } from './steps/inspector';
import { downloadTable, pressRun, results, runFlow, runStatus } from './steps/results';

test('an ambiguous file shows its readings to choose from, and a total is skipped with a click', async ({ page }) => {
  const content = '# stock list\nid,item,count\n1,"Open road,4\n2,Nail,30\n3,Pipe 12",5\nTotal,,39\n';
  await openFlow(page, chain([]), [{ name: 'people.csv', content }]);
  await selectNode(page, 'people');
  const reading = (name) => results(page).getByRole('region', { name });
  await expect(reading('One cell of several lines').getByRole('row')).toHaveCount(2);
  await expect(reading('A row on each line').getByRole('row')).toHaveCount(4);
  await expectAccessible(page);
  await reading('A row on each line').getByRole('button').click();
  await expect(inspector(page)).toContainText('4 rows · 3 columns');
  await inspector(page).getByRole('button', { name: 'Skip the last row' }).click();
  await expect(inspector(page)).toContainText('Skipped 1 row above the header and 1 row of totals');
  expect(await savedNode(page, 'people')).toEqual({ file: 'people.csv', read: { quote: '', footerRows: 1 } });
  await inspector(page).getByRole('button', { name: 'More settings' }).click();
});

test("a header row that was set does not carry over to another sheet, and an old workbook's reader loads", async ({
  page,
}) => {
  await openFlow(page, chain([]), [{ name: 'people.csv', content: 'PRICE\n1\n' }]);
  await selectNode(page, 'people');
  await dropFile(page, 'e2e/fixtures/two-sheets.xls', inspector(page).locator('[data-source-node]'));
  await expect(inspector(page)).toContainText('1 row · 2 columns');
  await inspector(page).getByLabel('Header', { exact: true }).selectOption('0');
  await inspector(page).getByLabel('Sheet').selectOption('February');
  await expect(inspector(page)).toContainText('3 rows · 2 columns');
  expect((await savedNode(page, 'people')).read).toEqual({ sheet: 'February' });
});

test('a run waits for a workbook that is still being opened, and can be cancelled meanwhile', async ({ page }) => {
  await openFlow(page, chain([]), [{ name: 'people.csv', content: 'PRICE\nold\n' }]);
  await selectNode(page, 'people');
  let goOn: (value: unknown) => void;
  const isOpened = new Promise((resolve) => (goOn = resolve));
  await page.context().route(/assets.xls-/, (route) => isOpened.then(() => route.continue()));
  await dropFile(page, 'e2e/fixtures/two-sheets.xls', inspector(page).locator('[data-source-node]'));
  await expect(page.getByText('Opening two-sheets.xls…')).toBeVisible();
  await pressRun(page);
  await page.getByRole('banner').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('The run was cancelled. No target changed.')).toBeVisible();
  await runFlow(page, async () => {
    await pressRun(page);
    await expect(page.getByRole('banner').getByText('Waiting').first()).toBeVisible();
    goOn(undefined);
  });
  await expect(runStatus(page)).toHaveAttribute('data-session', '1');
  const rows = await downloadTable(page, 'Target');
  expect(rows.map((row) => Object.keys(row).length)).toEqual([2]);
  await expect(page.getByText('Opening two-sheets.xls…')).toBeHidden();
});
