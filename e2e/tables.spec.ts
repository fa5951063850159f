import { mkdirSync, writeFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, dropFiles, expectSaved, openFlow, openSample, openWelcome, savedFlow } from './steps/app';
import { drag, node, paletteEntry, pointOn, port, selectNode, wire } from './steps/canvas';
import { choose, inspector, pickColumns, savedNode } from './steps/inspector';
import { downloadTable, grid, runFlow } from './steps/results';

test.use({ viewport: { width: 1280, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] });

const csv = (name: string, ...lines: string[]) => ({ name, content: `${lines.join('\n')}\n` });
const source = (name: string) => ({ name, kind: 'source', file: `${name}.csv` });
const flowOf = (...nodes: object[]) => ({ version: 1, name: 'Test', nodes });
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const fileList = (page: Page) => inspector(page).getByRole('list', { name: 'Files' }).getByRole('listitem');

async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+v');
}

/** The target's lines, with its header first. */
async function targetText(page: Page) {
  const rows = await downloadTable(page, 'Target');
  return [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map((cells) => cells.join());
}

const crm = csv('crm.csv', 'id,email,country', 'C1,ann@a.example,DE', 'C2,bo@b.example,FR', 'C3,cy@c.example,XX');
const erp = csv('erp.csv', 'LAND1,E-Mail,KUNNR,plant', 'FR,di@d.example,C4,0100', 'DE,ed@e.example,C5,0200');
const countries = csv('countries.csv', 'name,code,currency', 'Germany,DE,EUR', 'France,FR,EUR');

test('a combine and a lookup are built with drags', async ({ page }) => {
  const out = { name: 'OUT', kind: 'target', from: 'crm' };
  await openFlow(page, flowOf(source('crm'), out, source('erp'), source('countries')), [crm, erp, countries]);
  await expect(node(page, 'OUT')).toContainText('3 would pass');
  await drag(page, await pointOn(port(node(page, 'erp'), 'out')), await pointOn(node(page, 'OUT')));
  await page.getByRole('dialog', { name: 'Combine crm and erp?' }).getByRole('button', { name: 'Combine' }).click();
  await expect(button(page, 'Use LAND1 2 values in common')).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'erp lacks 3' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Use 3 proposed matches').click();
  await button(page, 'Done').click();
  await expect(inspector(page)).toContainText('crm lacks plant.');
  await expect(button(page, 'Show the 2 rows from erp to ALL')).toBeVisible();
  await expect(node(page, 'OUT')).toContainText('5 would pass');

  const from = await pointOn(
    page.getByRole('list', { name: 'Columns of ALL' }).getByRole('button', { name: /^country/ }),
  );
  await drag(page, from, await pointOn(node(page, 'countries')), async () => {
    const { x, y } = await pointOn(page.getByRole('dialog', { name: 'Columns of countries' }).getByText('code'));
    await page.mouse.move(x, y, { steps: 8 });
    await page.mouse.move(x, y);
  });
  await expect(inspector(page).getByRole('list', { name: 'Keys with no match' })).toHaveText('XX Not in countries 1');
  await expect(inspector(page)).toContainText('4 Match');
  await inspector(page).getByRole('checkbox', { name: 'name' }).check();
  await inspector(page).getByRole('button', { name: 'Add a total' }).click();
  await page.getByRole('menuitem', { name: 'Count' }).click();
  await expect(node(page, 'LOOKUP_COUNTRY')).toContainText('4 rows');
  await expectAccessible(page);

  await runFlow(page);
  await expect(grid(page).getByRole('row', { name: /Row 4.*crm\.csv.*"XX" is not there/ })).toBeVisible();
  expect(await targetText(page)).toEqual([
    'id,email,country,plant,name,countries_count',
    'C1,ann@a.example,DE,,Germany,1',
    'C2,bo@b.example,FR,,France,1',
    'C4,di@d.example,FR,0100,France,1',
    'C5,ed@e.example,DE,0200,Germany,1',
  ]);
});

const month = (name: string, ...lines: string[]) => csv(`orders_${name}.csv`, 'id,total', ...lines);

test('a source of several files gains a month, has one replaced, and outlasts a reload', async ({ page }) => {
  await openWelcome(page);
  await dropFiles(page, [month('02', '3,30'), month('01', '1,10', ',20')]);
  await expect(page.getByRole('dialog', { name: 'These 2 files have the same columns' })).toBeVisible();
  await button(page, 'Read as one table').click();
  await expect(fileList(page)).toHaveText(['orders_01.csv 2 rows', 'orders_02.csv 1 row']);
  await paletteEntry(page, 'Not null').click();
  await pickColumns(page, 'Columns', 'id');
  await runFlow(page);
  await expect(grid(page).getByRole('row', { name: /Row 3.*orders_01\.csv/ })).toBeVisible();

  await dropFile(page, month('03', '4,40', ',50'), node(page, 'orders').locator('[data-source-node]'));
  await expect(page.getByRole('radio', { name: 'Add it to orders' })).toBeChecked();
  await page.getByRole('dialog').getByRole('button', { name: 'Add' }).click();
  await expect(page.getByText('Out of date.')).toBeVisible();
  await runFlow(page);
  await expect(grid(page).getByRole('row', { name: /Row 3/ })).toHaveCount(2);
  // The two share a number, and are two records.
  await grid(page)
    .getByRole('row', { name: /orders_03/ })
    .click();
  await expect(page.getByRole('dialog')).toContainText('Row 3 of orders_03.csv was rejected in run 2, with 1 error.');
  await button(page, 'Close').click();

  await dropFile(page, month('01', '1,10', '2,20', '9,90'), node(page, 'orders').locator('[data-source-node]'));
  await expect(fileList(page).first()).toHaveText('orders_01.csv 3 rows');
  await expectSaved(page);
  await page.reload();
  await expect(page.getByText('Out of date.')).toBeVisible();
  await runFlow(page);
  expect(await targetText(page)).toEqual(['id,total', '1,10', '2,20', '9,90', '3,30', '4,40']);
});

test('a dropped folder becomes a pattern, whose files come and go with undo', async ({ page }, info) => {
  const folder = info.outputPath('sales');
  mkdirSync(folder, { recursive: true });
  for (const name of ['jan.csv', 'feb.csv', '.DS_Store']) writeFileSync(`${folder}/${name}`, `id,month\n1,${name}\n`);
  await openWelcome(page);
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await button(page, 'Read as one table').click();
  await expect(fileList(page)).toHaveText(['sales/feb.csv 1 row', 'sales/jan.csv 1 row']);

  await dropFile(page, csv('mar.csv', 'month,id', 'mar,3'));
  await page.getByRole('dialog').getByRole('button', { name: 'Add' }).click();
  await expect(fileList(page).last()).toHaveText('sales/mar.csv 1 row');
  await button(page, 'Undo').click();
  await expect(inspector(page)).toContainText('2 rows · 2 columns');
  await button(page, 'Remove sales/feb.csv').click();
  await expect(fileList(page)).toHaveText(['sales/jan.csv 1 row']);
  await button(page, 'Undo').click();
  await expect(fileList(page)).toHaveText(['sales/feb.csv 1 row', 'sales/jan.csv 1 row']);
  expect((await savedFlow(page)).nodes).toEqual([{ name: 'sales', kind: 'source', files: ['sales/*.csv'] }]);
});

test('a flow with a pattern asks for its files, and appends only the new ones', async ({ page }) => {
  const orders = { name: 'orders', kind: 'source', files: ['in/orders_*.csv'] };
  await openFlow(page, flowOf(orders, { name: 'OUT', kind: 'target', from: 'orders', mode: 'append' }));
  await expect(page.getByRole('region', { name: 'Missing files' })).toContainText('in/orders_*.csv');
  await dropFiles(page, [month('01', '1,10'), month('02', '2,20')]);
  await expect(node(page, 'OUT')).toContainText('2 would load');
  await runFlow(page);
  await dropFile(page, month('03', '3,30'));
  await page.getByRole('dialog').getByRole('button', { name: 'Add' }).click();
  await runFlow(page);
  await expect(page.getByText('OUT had the rows of in/orders_01.csv and in/orders_02.csv already.')).toBeVisible();
  expect(await targetText(page)).toEqual(['id,total', '1,10', '2,20', '3,30']);
});

test('a pasted mapping and a template shape a target, with no drag', async ({ page }) => {
  await openFlow(page, flowOf(source('crm'), { name: 'OUT', kind: 'target', from: 'crm' }), [crm]);
  await selectNode(page, 'crm');
  await paletteEntry(page, 'Lookup').click();
  await pickColumns(page, 'Columns', 'country');
  await choose(page, 'Leave empty');
  await button(page, 'Type or paste a small table').click();
  await page.getByRole('textbox', { name: 'Row 1, column 1' }).click();
  await paste(page, 'DE\tGermany\r\nFR\tFrance\r\n');
  await expect(node(page, 'MAPPING')).toContainText('2 typed rows');
  await expect(wire(page, 'crm', 'LOOKUP_COUNTRY')).toBeAttached();
  await expectAccessible(page);

  await selectNode(page, 'OUT');
  await inspector(page).getByRole('button', { name: 'More options' }).click();
  await button(page, 'Pick, rename or follow a template').click();
  await page.getByRole('textbox', { name: 'Header row' }).click();
  await paste(page, 'Old\tID');
  await expect(page.getByRole('combobox', { name: 'ID in LOOKUP_COUNTRY' })).toHaveValue('id');
  await dropFile(page, csv('template.csv', 'Phone;Account;EMailAddress;New Country'), page.getByRole('dialog'));
  await page.getByRole('combobox', { name: 'Account in LOOKUP_COUNTRY' }).selectOption('id');
  await button(page, 'Use email A similar name').click();
  await button(page, 'Done').click();
  await runFlow(page);
  expect(await targetText(page)).toEqual([
    'Phone,Account,EMailAddress,New Country',
    ',C1,ann@a.example,Germany',
    ',C2,bo@b.example,France',
    ',C3,cy@c.example,',
  ]);
});

test('the sample Migration shows what its reconciliation found', async ({ page }) => {
  await openSample(page, 'Migration');
  await expect(node(page, 'CUSTOMERS')).toContainText('94 would load');
  await selectNode(page, 'BOOKED');
  const findings = inspector(page).getByRole('list', { name: 'Findings' }).getByRole('button');
  await expect(findings).toHaveText(['Different 3', 'Missing in ledger 2', 'Only in ledger 1']);
  await expect(
    page.getByRole('table', { name: 'Control totals' }).getByRole('row', { name: 'Rows 120 119' }),
  ).toBeVisible();
  await findings.first().click();
  const dialog = page.getByRole('dialog', { name: 'What BOOKED found' });
  await expect(dialog.getByRole('row', { name: /^9 orders\/2026-01\.csv 5008 total \S+ \S+$/ })).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('radio', { name: 'Only in ledger: 1' }).check();
  await expect(dialog.getByRole('row', { name: '120 5121 312.00' })).toBeVisible();
  await button(page, 'Close').click();

  await button(page, 'Pair the columns').click();
  await page.getByRole('spinbutton', { name: 'Tolerance for total' }).fill('9');
  await button(page, 'Done').click();
  await expect(findings.first()).toHaveText('Different 0');
  expect((await savedNode(page, 'BOOKED')).compare).toEqual([{ column: 'total', with: 'AMOUNT', tolerance: 9 }]);
  await runFlow(page);
  await expect(node(page, 'ORDERS')).toContainText('115 loaded');
  await selectNode(page, 'orders');
  await inspector(page).getByRole('button', { name: 'Remove orders/2026-03.csv' }).waitFor();
  await button(page, 'Profile').click();
  await expect(page.getByRole('main')).toContainText('120 rows');
});

test('a second month is read beside the first, and its sum is looked up from the list of columns', async ({ page }) => {
  const people = csv('people.csv', 'id,name', '1,Ann', '2,Bo');
  const sales = { name: 'sales', kind: 'source', file: 'orders_01.csv' };
  const flow = flowOf(source('people'), { name: 'OUT', kind: 'target', from: 'people' }, sales);
  await openFlow(page, flow, [people, month('01', '1,10', '2,5')]);
  await dropFile(page, month('02', '1,2.5'), node(page, 'sales').locator('[data-source-node]'));
  await button(page, 'Read both').click();
  await expect(fileList(page)).toHaveText(['orders_01.csv 2 rows', 'orders_02.csv 1 row']);

  await selectNode(page, 'people');
  await page.getByRole('list', { name: 'Columns of people' }).getByRole('button', { name: /^id/ }).press('Enter');
  await button(page, 'Look it up…').press('Enter');
  await inspector(page).getByRole('combobox', { name: 'Look in' }).fill('sales');
  await page.keyboard.press('Enter');
  await inspector(page).getByRole('button', { name: 'Add a total' }).click();
  await page.getByRole('menuitem', { name: 'Sum', exact: true }).click();
  await expect(inspector(page)).toContainText('1 row has several matches.');
  await runFlow(page);
  expect(await targetText(page)).toEqual(['id,name,total_sum', '1,Ann,12.5', '2,Bo,5']);
});

test('behind a combine, the columns, the rows read and a way through the flow are of the right tables', async ({
  page,
}) => {
  const changes = [
    { column: 'total', was: '10', to: '11' },
    { column: 'total', was: '30', to: '33' },
  ];
  const flow = flowOf(
    { name: 'orders', kind: 'source', files: ['orders_01.csv', 'orders_02.csv'] },
    source('shop'),
    { name: 'ALL', kind: 'combine', from: ['orders', 'shop'] },
    { name: 'FIX', kind: 'correction', from: 'ALL', changes },
    { name: 'NN', kind: 'not-null', from: 'FIX', columns: ['id'] },
    { name: 'OUT', kind: 'target', from: 'NN' },
  );
  await openFlow(page, flow, [month('01', '1,10'), month('02', ',30'), csv('shop.csv', 'id,till', '7,A')]);
  const columns = page.getByRole('list', { name: 'Columns of ALL' }).getByRole('button');
  await expect(columns).toHaveText([/^id/, /^total/, /^till/]);
  await runFlow(page);
  await grid(page)
    .getByRole('row', { name: /orders_02/ })
    .click();
  await page.getByRole('tab', { name: 'Way through the flow' }).click();
  await expect(page.getByRole('dialog').getByRole('tabpanel')).toContainText('33');
  await expect(page.getByRole('dialog').getByRole('tabpanel')).not.toContainText('11');
  await button(page, 'Close').click();

  await button(page, '3 read').click();
  await expect(grid(page).getByRole('row', { name: /\.csv/ })).toHaveText([/orders_01/, /orders_02/, /shop/]);
  await columns.last().click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /till is filled in/ })
    .click();
  await expect(wire(page, 'NN_TILL', 'OUT')).toBeAttached();
});
