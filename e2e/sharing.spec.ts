import { read, utils, write } from '@e965/xlsx';
import { expect, test } from '@playwright/test';
import { TextReader, TextWriter, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { expectAccessible } from './steps/accessible';
import { dropFile, openFlow, openWelcome } from './steps/app';
import { STAFF_FLOW, staffFile } from './steps/fixing';
import { chooseDownload, downloaded, downloadTable, grid, gridRows, results, runFlow } from './steps/results';

const entriesOf = (bytes) => new ZipReader(new Uint8ArrayReader(new Uint8Array(bytes))).getEntries();

/** The workbook with its sheet's XML edited. */
async function edited(workbook, edit) {
  const zip = new ZipWriter(new Uint8ArrayWriter());
  for (const entry of await entriesOf(workbook)) {
    const xml = await entry.getData(new TextWriter());
    await zip.add(entry.filename, new TextReader(entry.filename.includes('worksheets/') ? edit(xml) : xml));
  }
  return zip.close();
}

test('a steward follows a row, reports on the run, and gets corrections from an owner', async ({ page }) => {
  test.slow();
  await openFlow(page, STAFF_FLOW, [staffFile()]);
  await runFlow(page);
  const dialog = page.getByRole('dialog');

  await test.step('an E$ row shows its way, by mouse and by keyboard', async () => {
    await gridRows(page).nth(1).getByRole('gridcell', { name: /must/ }).click();
    await expect(dialog.getByRole('heading')).toHaveText('2 · Bo');
    await expect(dialog).toContainText('Row 3 was rejected');
    await dialog.getByRole('tab', { name: 'Way through the flow' }).click();
    const way = [/staff.*Read/, /UK_ID.*Passed/, /TALL.*1750.*Failed/, /LAND.*Germny.*Failed/, /STAFF.*Not reached/];
    await expect(dialog.getByRole('listitem')).toHaveText(way);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(grid(page)).toBeFocused();
    for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key);
    await expect(dialog.getByRole('heading')).toHaveText('1 · Ann');
    await page.keyboard.press('Escape');
  });

  await test.step('the report comes with example values, or without', async () => {
    const report = await downloaded(page, () => chooseDownload(page, 'Report with example values'));
    expect([report.name, report.bytes.toString()]).toEqual(['Staff run 1.html', expect.stringContaining('Germny')]);
    await page.getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('button', { name: 'Download report' }).press('Enter');
    const bare = await downloaded(page, () => page.getByRole('menuitem', { name: 'Report without' }).press('Enter'));
    expect(bare.bytes.toString()).toContain('LAND');
    expect(bare.bytes.toString()).not.toContain('Germny');
    await page.getByRole('link', { name: 'Flows', exact: true }).click();
  });

  await chooseDownload(page, 'Send errors to their owners…');
  await dialog.getByRole('combobox').selectOption('TEAM');
  await expect(dialog.getByRole('row')).toHaveText(['TEAMRecords', 'Legal4', 'Sales3']);
  await expectAccessible(page);
  const zip = await downloaded(page, () => dialog.getByRole('button', { name: 'Download 2 workbooks' }).press('Enter'));
  const workbooks = await entriesOf(zip.bytes);
  expect(workbooks.map(({ filename }) => filename)).toEqual(['Errors for Legal.xlsx', 'Errors for Sales.xlsx']);
  const sales = await workbooks[1].getData(new Uint8ArrayWriter());
  const content = await edited(sales, (xml) => xml.replace('>1750<', '>176<').replaceAll('>Germny<', '>Germany<'));

  await test.step('a file that has lost its references is refused, even on a source', async () => {
    const broken = await edited(sales, (xml) => xml.replace('Do not change', 'Notes'));
    await dropFile(page, { name: 'staff.xlsx', content: broken }, page.locator('[data-source-node]').first());
    await expect(page.getByText('has lost its "Do not change" column')).toBeVisible();
  });

  await test.step('the edited file finds its flow and its rows, though these have moved', async () => {
    const later = staffFile(['9,Ida,Sales,1750,Germany', '5,Ed,Sales,180,Germny', '1,Ann,Sales,1750,Germany']);
    await dropFile(page, later, page.locator('[data-source-node]').first());
    await expect(gridRows(page)).toHaveCount(3);
    await openWelcome(page);
    await dropFile(page, { name: 'from Sam.xlsx', content });
    await expect(dialog.getByRole('row')).toHaveText([/Take/, /3ID 5COUNTRYGermny\s+Germany/, /4ID 1HEIGHT1750\s+176/]);
    await expect(dialog).toContainText('Line 3 of this file left out: the record has changed');
    await expectAccessible(page);
    await dialog.getByRole('checkbox', { name: 'Take COUNTRY in row 3' }).press('Space');
    await dialog.getByRole('button', { name: 'Add 1 correction' }).press('Enter');
    await expect(dialog).toBeHidden();
    await expect(results(page)).toBeVisible();
    await runFlow(page);
    expect(await downloadTable(page, 'Target')).toMatchObject([{ NAME: 'Ann', HEIGHT: '176' }]);
    await expect(page.locator('[data-source-node]')).toHaveCount(1);
  });
});

test('static errors are sent, and the file returns to its own flow though another has its target', async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  const target = { ...STAFF_FLOW.nodes.at(-1), flowControl: false, staticControl: true };
  await openFlow(page, { ...STAFF_FLOW, nodes: STAFF_FLOW.nodes.with(-1, target) }, [staffFile()]);
  await runFlow(page);
  const [sender, dialog] = [page.url(), page.getByRole('dialog')];
  await chooseDownload(page, 'Send errors to their owners…');
  await dialog.getByRole('combobox').selectOption('TEAM');
  await expect(dialog.getByRole('row')).toHaveText(['TEAMRecords', 'Legal4', 'Sales3']);
  const zip = await downloaded(page, () => dialog.getByRole('button', { name: 'Download 2 workbooks' }).click());
  const sales = await (await entriesOf(zip.bytes))[1].getData(new Uint8ArrayWriter());
  const content = await edited(sales, (xml) => xml.replace('>1750<', '>176<'));

  await openFlow(page, { ...STAFF_FLOW, name: 'Contractors' }, [staffFile()]);
  await dropFile(page, { name: 'from Sam.xlsx', content });
  await expect(dialog).toContainText('corrections for STAFF in Staff,');
  await expect(dialog.getByRole('row')).toHaveText([/Take/, /2ID 1HEIGHT1750\s+176/]);
  expect(page.url()).toBe(sender);
});

test("an owner's Accept becomes an exception, and their comment stays", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const nodes = STAFF_FLOW.nodes.map((node) => (node.name === 'TALL' ? { ...node, owner: 'Facilities' } : node));
  await openFlow(page, { ...STAFF_FLOW, nodes }, [staffFile(['1,Ann,Sales,231,Germany', '2,Bo,Sales,1750,Germany'])]);
  await runFlow(page);
  const dialog = page.getByRole('dialog');
  await chooseDownload(page, 'Send errors to their owners…');
  await expect(dialog.getByRole('row')).toHaveText(["Rule's ownerRecords", 'Facilities2']);
  const zip = await downloaded(page, () => dialog.getByRole('button', { name: 'Download 1 workbook' }).click());
  const [sent] = await entriesOf(zip.bytes);
  const book = read(await sent.getData(new Uint8ArrayWriter()));
  const answers = [
    ['Accept', 'Measured twice'],
    ['', 'We will ask Bo'],
  ];
  utils.sheet_add_aoa(book.Sheets[book.SheetNames[0]], answers, { origin: 'D2' });
  await dropFile(page, { name: sent.filename, content: write(book, { type: 'buffer' }) });
  await expect(dialog.getByRole('row')).toHaveText([/Accept/, /2.*231.*Measured twice/, /3.*1750.*We will ask Bo/]);
  await expect(dialog.getByLabel('Answered by')).toHaveValue('Facilities');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add 1 exception and 2 comments' }).click();
  await runFlow(page);
  expect(await downloadTable(page, 'Target')).toMatchObject([{ NAME: 'Ann', HEIGHT: '231' }]);
});
