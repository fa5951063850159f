import { expect, test } from '@playwright/test';
import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { dropFile, openFlow } from './steps/app';
import { canvas } from './steps/canvas';
import {
  chooseDownload,
  downloaded,
  downloadTable,
  filterBy,
  grid,
  gridRows,
  openTab,
  parseCsv,
  pressRun,
  results,
  rowAccount,
  runFlow,
  runStatus,
  showAsTable,
  sortBy,
} from './steps/results';

const flowOf = (...rest) => ({
  version: 1,
  name: 'People',
  nodes: [
    { name: 'people', kind: 'source', file: 'people.csv' },
    { name: 'NN_ID', kind: 'not-null', from: 'people', columns: ['ID'] },
    { name: 'TALL', kind: 'condition', from: 'NN_ID', where: 'HEIGHT <= 200' },
    ...(rest.length > 0 ? rest : [{ name: 'PEOPLE', kind: 'target', from: 'TALL' }]),
  ],
});

const peopleFile = (lines) => ({ name: 'people.csv', content: `ID,NAME,HEIGHT\n${lines.join('\n')}\n` });

/** Every tenth person is too tall, and every hundredth has no ID either. */
const people = (count) =>
  peopleFile(
    Array.from({ length: count }, (_, at) => at + 1).map(
      (n) => `${n % 100 ? n : ''},Zoë ${n},${n % 10 ? 170 : 200 + n}`,
    ),
  );

const cells = (page, row) => gridRows(page).nth(row).getByRole('gridcell');

test('a steward browses, sorts and filters the errors, and downloads them', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openFlow(page, flowOf(), [people(5000)]);
  await expect(cells(page, 0)).toHaveText(['2', '1', 'Zoë 1', '170']);
  await expect(rowAccount(page)).toContainText('5,000 read = 4,500 would load + 500 would be rejected');

  await runFlow(page, () => page.keyboard.press('Control+Enter'));
  await expect(runStatus(page)).toHaveText(/^Ran at \d\d:\d\d, with rejected rows$/);
  await expect(rowAccount(page)).toContainText('5,000 read = 4,500 loaded + 500 rejected');
  await expect(results(page)).toContainText('550 errors in 500 rows');
  await showAsTable(page);
  await expect(grid(page).getByRole('columnheader')).toHaveText(['Row', 'ID', 'NAME', 'HEIGHT', 'Reason', 'Rule']);
  await expect(gridRows(page).first().locator('[aria-invalid=true]')).toHaveText('210');

  await test.step('the keyboard reaches the last row, and copies a cell', async () => {
    await grid(page).press('Control+ArrowDown');
    await expect(cells(page, -1).first()).toHaveText('5001');
    for (const key of ['ArrowRight', 'ArrowRight', 'Control+c']) await grid(page).press(key);
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('Zoë 5000');
  });

  await test.step('sorting and filtering take in rows that were never on the screen', async () => {
    await sortBy(page, 'HEIGHT', 'descending');
    await expect(cells(page, 0).nth(3)).toHaveText('5200');
    await results(page).getByRole('button', { name: 'Filter by rule' }).click();
    await page.getByRole('menuitem', { name: 'NN_ID' }).click();
    await expect(grid(page)).toHaveAttribute('aria-rowcount', '51');
    await expect(results(page)).toContainText('50 of 550 errors');
    await expect(gridRows(page).first().locator('[aria-invalid=true]')).toHaveText('empty');
    await filterBy(page, 'NAME', 'zoë 4');
    await expect(results(page)).toContainText('11 of 550 rows');
    await results(page).getByRole('button', { name: 'Search the rows' }).click();
    await page.keyboard.type('Zoë 40');
    await expect(gridRows(page)).toHaveText([/Zoë 4000/, /Zoë 400600/]);
  });

  await test.step('a download has every row, unless the filtered ones are asked for', async () => {
    const filtered = await downloaded(page, () => chooseDownload(page, 'Filtered rows as CSV'));
    expect(parseCsv(filtered.bytes).map((row) => row.NAME)).toEqual(['Zoë 4000', 'Zoë 400']);
    const whole = await downloaded(page, () => results(page).getByRole('button', { name: 'Download CSV' }).click());
    expect(whole.name).toBe('E$_PEOPLE.csv');
    expect(whole.bytes.toString()).toMatch(/^\uFEFFODI_ROW_ID,ODI_ERR_TYPE,.*,ODI_SESS_NO\n/);
    expect(parseCsv(whole.bytes)).toHaveLength(550);
    const semicolons = await downloaded(page, () => chooseDownload(page, 'CSV with semicolons'));
    expect(parseCsv(semicolons.bytes, ';')).toEqual(parseCsv(whole.bytes));
    const workbook = await downloaded(page, () => chooseDownload(page, 'Excel workbook (XLSX)'));
    const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(workbook.bytes))).getEntries();
    const sheet = await entries.find(({ filename }) => filename.endsWith('sheet1.xml')).getData(new TextWriter());
    expect(sheet.match(/<row[ >]/g)).toHaveLength(551);
  });

  await test.step('a click on a count shows its rows', async () => {
    await rowAccount(page).getByRole('button', { name: '4,500 loaded' }).click();
    await expect(grid(page)).toHaveAttribute('aria-rowcount', '4501');
    await openTab(page, 'Summary');
    await grid(page).getByRole('gridcell', { name: '500', exact: true }).click();
    await expect(grid(page)).toHaveAttribute('aria-rowcount', '501');
  });

  await test.step('the tables survive a reload, and a new file makes them out of date', async () => {
    await page.reload();
    expect(await downloadTable(page, 'Target')).toHaveLength(4500);
    await expect(results(page)).not.toContainText('Out of date');
    await dropFile(page, people(10), canvas(page).getByText('people.csv'));
    await expect(results(page)).toContainText('Out of date');
    await expect(runStatus(page)).toHaveText('Results are out of date');
    await runFlow(page, () => results(page).getByRole('button', { name: 'Run again' }).click());
    await expect(rowAccount(page)).toContainText('10 read = 9 loaded + 1 rejected');
    await expect(results(page)).not.toContainText('Out of date');
  });
});

test('warnings look different, and a target with formulas asks which file is wanted', async ({ page }) => {
  const flow = flowOf(
    { name: 'SHORT', kind: 'range', from: 'TALL', column: 'HEIGHT', min: 100, severity: 'warn' },
    { name: 'PEOPLE', kind: 'target', from: 'SHORT' },
    { name: 'EVERYONE', kind: 'target', from: 'people' },
  );
  await openFlow(page, flow, [peopleFile(['1,=1+1,90', '2, Bo ,250', '3,Cy'])]);
  await runFlow(page);
  await openTab(page, 'Errors', 'PEOPLE');
  await showAsTable(page);
  await expect(results(page)).toContainText('2 errors in 2 rows, 1 warning');
  await expect(gridRows(page)).toHaveText([/Warning/, /·Bo·/, /3,Cy/]);
  await rowAccount(page).getByRole('button', { name: '2 rejected' }).click();
  await expect(gridRows(page)).toHaveText([/·Bo·/, /3,Cy/]);

  await openTab(page, 'Target', 'EVERYONE');
  for (const [choice, names] of [
    ['Spreadsheet-safe file', ["'=1+1", ' Bo ']],
    ['Exact values', ['=1+1', ' Bo ']],
  ]) {
    await results(page).getByRole('button', { name: 'Download CSV' }).click();
    await expect(page.getByRole('button', { name: 'Spreadsheet-safe file' })).toBeFocused();
    const { bytes } = await downloaded(page, () => page.getByRole('button', { name: choice }).click());
    expect(parseCsv(bytes).map((row) => row.NAME)).toEqual(names);
  }
});

test('in a wide table, choosing a rule scrolls its offending cell into view, also after a reload', async ({ page }) => {
  const fillers = Array.from({ length: 60 }, (_, at) => `F${at}`).join(',');
  const lines = [...Array(300).fill(`,${fillers},170`), `1,${fillers},250`];
  await openFlow(page, flowOf(), [{ name: 'people.csv', content: `ID,${fillers},HEIGHT\n${lines.join('\n')}\n` }]);
  await runFlow(page);
  for (const isReadBack of [false, true]) {
    if (isReadBack) await page.reload();
    await openTab(page, 'Errors');
    await showAsTable(page);
    await results(page).getByRole('button', { name: 'Filter by rule' }).click();
    await page.getByRole('menuitem', { name: 'TALL' }).click();
    for (const name of ['302', '250', 'TALL'])
      await expect(grid(page).getByRole('gridcell', { name, exact: true })).toBeInViewport({ ratio: 0.9 });
  }
});

test('Run on a draft names the first problem, and an edit clears it', async ({ page }) => {
  const flow = flowOf(
    { name: 'DRAFT', kind: 'not-null', from: 'TALL' },
    { name: 'PEOPLE', kind: 'target', from: 'DRAFT' },
  );
  await openFlow(page, flow, [people(10)]);
  await expect(rowAccount(page)).toContainText('9 would pass');
  await pressRun(page);
  await expect(results(page).getByRole('alert')).toContainText(/Not run\. DRAFT: .* is not set/);
  await page.getByRole('switch', { name: 'On', exact: true }).click();
  await expect(results(page).getByRole('alert')).toBeHidden();
  await runFlow(page);
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect(results(page)).toContainText('Out of date');
  await page.getByRole('button', { name: 'Redo', exact: true }).click();
  await expect(results(page)).not.toContainText('Out of date');
});

test('a cancelled run loads nothing, and a long table scrolls to its last row', async ({ page }) => {
  await openFlow(page, flowOf(), [people(400_000)]);
  await pressRun(page);
  await page.getByRole('button', { name: 'Cancel the run' }).click();
  await expect(page.getByText('The run was cancelled. No target changed.')).toBeVisible();
  await expect(runStatus(page)).toHaveText('Not run yet');

  await pressRun(page);
  await expect(page.getByText('The run was cancelled.')).toBeHidden({ timeout: 2000 });
  await expect(runStatus(page)).toHaveText(/^Ran at/, { timeout: test.info().timeout });
  await openTab(page, 'Target');
  await expect(grid(page)).toHaveAttribute('aria-rowcount', '360001');
  await grid(page).evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(cells(page, -1)).toHaveText(['399999', 'Zoë 399999', '170']);
  await expect(gridRows(page).last()).toBeInViewport();
});
