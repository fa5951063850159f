import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page, test } from '@playwright/test';
import Papa from 'papaparse';

export const results = (page: Page): Locator => page.getByRole('region', { name: 'Results' });

export const runStatus = (page: Page): Locator => page.getByRole('status', { name: 'Run status', includeHidden: true });

export const rowAccount = (page: Page): Locator => results(page).getByRole('group', { name: 'Row account' });

export const pressRun = (page: Page): Promise<void> => page.getByRole('button', { name: 'Run', exact: true }).click();

/** Does what starts a run, by default a click on Run, and waits until that run's results are in. */
export async function runFlow(page: Page, start = pressRun): Promise<void> {
  const before = (await runStatus(page).getAttribute('data-session')) ?? '';
  await start(page);
  await expect(runStatus(page)).not.toHaveAttribute('data-session', before, { timeout: test.info().timeout });
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeVisible();
}

type Tab = 'Errors' | 'Target' | 'Summary' | 'SQL';

export async function openTab(page: Page, tab: Tab, target?: string): Promise<void> {
  await results(page)
    .getByRole('tab', { name: new RegExp(`^${tab}`) })
    .click();
  if (target !== undefined) await results(page).getByRole('combobox', { name: 'Target' }).selectOption(target);
}

export async function downloaded(page: Page, start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export const parseCsv = (bytes: Buffer, delimiter = ','): Record<string, string>[] =>
  Papa.parse<Record<string, string>>(bytes.toString(), { header: true, delimiter, skipEmptyLines: true }).data;

/** Every row of a table of the last run. Name the `target` only where the flow has several. */
export async function downloadTable(page: Page, tab: Tab, target?: string): Promise<Record<string, string>[]> {
  await openTab(page, tab, target);
  const { bytes } = await downloaded(page, () => results(page).getByRole('button', { name: 'Download CSV' }).click());
  return parseCsv(bytes);
}

export const grid = (page: Page): Locator => results(page).getByRole('grid');

/** The grid's rows on the screen, without its header. */
export const gridRows = (page: Page): Locator => grid(page).getByRole('rowgroup').getByRole('row');

export const showAsTable = (page: Page): Promise<void> =>
  results(page).getByRole('button', { name: 'Show as a table' }).click();

export async function sortBy(page: Page, column: string, way: 'ascending' | 'descending'): Promise<void> {
  await grid(page).getByRole('button', { name: column, exact: true }).click();
  await page.getByRole('button', { name: `Sort ${way}` }).click();
}

export async function filterBy(page: Page, column: string, text: string): Promise<void> {
  await grid(page).getByRole('button', { name: column, exact: true }).click();
  await page.getByRole('textbox', { name: 'Text to look for' }).fill(text);
  await page.keyboard.press('Enter');
}

export async function chooseDownload(page: Page, item: string): Promise<void> {
  await results(page).getByRole('button', { name: 'Other downloads' }).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

const OF_THE_MOMENT = ['ODI_CHECK_DATE', 'ODI_PK', 'CHECK_DATE'];

/** The cells that two runs on one file have in common. */
export const lasting = (rows: Record<string, string>[]) =>
  rows.map((row) => Object.entries(row).filter(([column]) => !OF_THE_MOMENT.includes(column)));
