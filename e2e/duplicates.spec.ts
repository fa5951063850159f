import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openFlow, openSample } from './steps/app';
import { canvas, node, paletteEntry, selectNode } from './steps/canvas';
import { chain, choose, inspector } from './steps/inspector';
import { downloadTable, grid, openTab, results, rowAccount, runFlow } from './steps/results';

const review = (page: Page) => page.getByRole('dialog', { name: /^Review the groups/ });

test.use({ viewport: { width: 1280, height: 720 } });

const FIRMS = [
  'id,name,street,town,phone',
  '1,Oakridge Timber Ltd,14 Mill Lane,Leeds,',
  '2,Oakridge Timber Ltd,16 Mill Lane,Leeds,0113 496 0000',
  '3,Paul Okafor,9 Dock Road,Hull,',
  '4,Paula Okafor,9 Dock Road,Hull,',
  '5,Koch Elektro GmbH,Ringweg 3,Bremen,',
  '6,KOCH ELEKTRO GMBH,Ringweg 3,Bremen,',
  '7,Heron Dental,2 Quay Street,Bristol,',
];
const firms = (...more: string[]) => ({ name: 'people.csv', content: [...FIRMS, ...more].join('\n') });

test('a steward finds duplicates, reviews them by keys, and the decisions hold for a later file', async ({ page }) => {
  await openFlow(page, chain([]), [firms()]);
  await selectNode(page, 'people');
  await paletteEntry(page, 'Find duplicates').click();
  for (const name of ['name', 'street', 'town']) await inspector(page).getByRole('checkbox', { name }).check();
  await choose(page, 'Merge');
  await expect(inspector(page).getByText('2 groups are doubtful')).toBeVisible();
  await expect(inspector(page).getByText('1 Merged away')).toBeVisible();

  await inspector(page).getByRole('button', { name: 'Review' }).click();
  await expect(review(page)).toContainText('name and town are the same; street is one digit apart');
  await expect(review(page).locator('mark')).toHaveText(['14', '16']);
  await review(page).getByLabel('Surviving street').selectOption('first');
  await expect(
    review(page)
      .getByRole('row', { name: /^street/ })
      .getByRole('cell')
      .last(),
  ).toContainText('14 Mill Lane');
  await expectAccessible(page);
  await page.keyboard.press('d');
  await expect(review(page)).toContainText('Paula');
  await page.keyboard.press('u');
  await expect(review(page)).toContainText('Oakridge');
  await page.keyboard.press('s');
  await expect(review(page)).toContainText('Paula');
  await page.keyboard.press('d');
  await expect(review(page)).toContainText('No doubtful group is left');
  await page.keyboard.press('Escape');
  await expect(inspector(page).getByText('1 same, 1 different')).toBeVisible();

  const loaded = async () =>
    (await downloadTable(page, 'Target')).map(
      ({ id, street }) => `${id}${street?.includes('Mill') ? ` ${street}` : ''}`,
    );
  await runFlow(page);
  expect(await loaded()).toEqual(['2 14 Mill Lane', '3', '4', '5', '7']);
  await dropFile(page, firms('8,Heron Dental.,2 Quay St,Bristol,'), canvas(page).getByText('people.csv'));
  await expect(node(page, 'DUPLICATES')).toContainText('3 groups');
  await runFlow(page);
  expect(await loaded()).toEqual(['2 14 Mill Lane', '3', '4', '5', '7']);
  await results(page).getByRole('tab', { name: 'Matches' }).click();
  await expect(grid(page)).toContainText('confirmed');
});

test('the slider says what it would change, and a row can be left out of its group', async ({ page }) => {
  const match = { name: 'DUP', kind: 'match', columns: ['name', 'street', 'town'] };
  await openFlow(page, chain([match]), [firms('8,Koch Elektro GmbH,Ringweg,Bremen,')]);
  await selectNode(page, 'DUP');
  await expect(inspector(page).getByText(/4 rows repeat another\..* it finds \d fewer/)).toBeVisible();
  await inspector(page).getByRole('slider').press('End');
  await expect(inspector(page).getByText('2 rows in 1 group')).toBeVisible();
  await inspector(page).getByRole('slider').press('Home');
  await expect(inspector(page).getByText('7 rows in 3 groups')).toBeVisible();

  await inspector(page).getByRole('button', { name: 'Review' }).click();
  await expect(review(page)).toContainText('Group 1 of 3');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(review(page)).toContainText('Ringweg');
  await page.keyboard.press('3');
  await review(page).getByRole('button', { name: 'Only the ticked are the same' }).click();
  await review(page).getByRole('button', { name: 'Close' }).click();
  await expect(inspector(page).getByText('6 rows in 3 groups')).toBeVisible();
  await expect(inspector(page).getByText('1 same, 2 different')).toBeVisible();
});

test('the sample merges its customers, and every order still finds one', async ({ page }) => {
  await openSample(page, 'Customers entered twice');
  await expect(node(page, 'TWICE')).toContainText('to review', { timeout: 60_000 });
  await selectNode(page, 'TWICE');
  await inspector(page).getByRole('button', { name: 'Review' }).click();
  await expect(review(page)).toContainText('Group 1');
  await page.keyboard.press('Escape');
  await runFlow(page);
  await openTab(page, 'Target', 'CUSTOMERS');
  await expect(rowAccount(page)).toContainText(/[1-9]\d filtered/);
  expect(await downloadTable(page, 'Target', 'ORDERS')).toHaveLength(600);
  await selectNode(page, 'REPOINT');
  await expect(inspector(page).getByText('Not in MATCHES_TWICE').first()).toBeVisible();
});
