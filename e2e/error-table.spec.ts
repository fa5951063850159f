import { expect, type Page, test } from '@playwright/test';
import { openFlow } from './steps/app';
import { node, paletteEntry, selectNode } from './steps/canvas';
import { chain, inspector, pickColumns } from './steps/inspector';
import {
  chooseDownload,
  downloaded,
  filterBy,
  gridRows,
  parseCsv,
  results,
  runFlow,
  showAsTable,
  sortBy,
} from './steps/results';

/** Taken alone, the rejected heights look like text, and the rejected dates could have the day first. */
const REJECTED = ['Ada,1000,02/01/2020', 'Ben,250,01/02/2020', ...['Cy', 'Di', 'Ed'].map((name) => `${name},n/a,`)];
const PASSING = Array.from({ length: 95 }, () => 'Zoë,170,12/25/2020');
const PEOPLE = { name: 'people.csv', content: ['NAME,HEIGHT,JOINED', ...REJECTED, ...PASSING, ''].join('\n') };

async function runPeople(page: Page): Promise<void> {
  await openFlow(page, chain([{ name: 'TALL', kind: 'range', column: 'HEIGHT', max: 200 }]), [PEOPLE]);
  await runFlow(page);
}

test('errors sort by the source’s types, and a search or a filter goes by what is shown', async ({ page }) => {
  await runPeople(page);
  await showAsTable(page);
  await sortBy(page, 'HEIGHT', 'ascending');
  await expect(gridRows(page)).toHaveText([/Ben/, /Ada/, /Cy/, /Di/, /Ed/]);
  const { bytes } = await downloaded(page, () => chooseDownload(page, 'Sorted rows as CSV'));
  const sorted = parseCsv(bytes);
  expect(sorted.map(({ NAME }) => NAME)).toEqual(['Ben', 'Ada', 'Cy', 'Di', 'Ed']);
  await sortBy(page, 'JOINED', 'descending');
  await expect(gridRows(page)).toHaveText([/Ada/, /Ben/, /Cy/, /Di/, /Ed/]);

  await results(page).getByRole('button', { name: 'Search the rows' }).click();
  await page.keyboard.type(sorted[0]!.ODI_CHECK_DATE!.slice(0, 7));
  await expect(results(page)).toContainText('No rows match');
  await results(page).getByRole('button', { name: 'Show ODI’s other columns' }).click();
  await expect(gridRows(page)).toHaveCount(5);

  await filterBy(page, 'Type', 'Warning');
  await expect(results(page)).toContainText('No rows match');
  await results(page)
    .getByRole('button', { name: /Type contains/ })
    .click();
  await filterBy(page, 'Type', 'Rejected');
  await expect(results(page)).toContainText('5 of 5 rows');
});

test('a rule that was renamed since the run keeps its errors, and a new one is not said to have none', async ({
  page,
}) => {
  await runPeople(page);
  await selectNode(page, 'TALL');
  await page.keyboard.press('F2');
  await page.keyboard.type('HEIGHT_LIMIT\n');
  await node(page, 'HEIGHT_LIMIT').getByRole('button', { name: /^Show/ }).click();
  await expect(results(page).getByRole('button', { name: 'Filter by rule: HEIGHT_LIMIT' })).toBeVisible();
  await expect(gridRows(page)).toHaveCount(5);

  await paletteEntry(page, 'Not null').click();
  await pickColumns(page, 'Columns', 'JOINED');
  await expect(inspector(page).getByRole('button', { name: /^3 Fail/ })).toBeVisible();
  await node(page, 'NN_JOINED').getByRole('button', { name: /^Show/ }).click();
  await expect(results(page)).toContainText('NN_JOINED now finds 3 errors');
  await expect(results(page)).toContainText('It was not checked in the last run');
});

test('the profile says that a rule is switched off, and switches it on', async ({ page }) => {
  await openFlow(page, chain([{ name: 'NAMED', kind: 'not-null', columns: ['NAME'], enabled: false }]), [PEOPLE]);
  await page.getByRole('region', { name: 'Columns' }).getByRole('button', { name: 'Profile' }).click();
  await expect(page.getByText('NAMED is switched off')).toBeVisible();
  await page.getByRole('button', { name: /^Switch on: NAME/ }).click();
  await expect(page.getByRole('button', { name: /^Added: NAME/ })).toBeVisible();
});
