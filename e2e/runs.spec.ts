import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { dropFile, expectSaved, openFlow, openWelcome } from './steps/app';
import { canvas, selectNode } from './steps/canvas';
import { fillField, inspector } from './steps/inspector';
import {
  downloaded,
  downloadTable,
  gridRows,
  openTab,
  pressRun,
  results,
  rowAccount,
  runFlow,
  runStatus,
  showAsTable,
} from './steps/results';
import { plantWorkspace } from './steps/storage';

const file = (name, ...lines) => ({ name, content: `${lines.join('\n')}\n` });
const orders = (...lines) => file('orders.csv', 'ID,CUSTOMER', ...lines);
const customers = (...codes) => file('customers.csv', 'CODE,NAME', ...codes.map((code) => `${code},Customer ${code}`));

const flowOf = (target) => ({
  version: 1,
  name: 'Orders',
  nodes: [
    { name: 'orders', kind: 'source', file: 'orders.csv' },
    { name: 'customers', kind: 'source', file: 'customers.csv' },
    {
      name: 'FK_CUSTOMER',
      kind: 'foreign-key',
      from: 'orders',
      columns: ['CUSTOMER'],
      references: { node: 'customers', columns: ['CODE'] },
    },
    { name: 'ORDERS', kind: 'target', from: 'FK_CUSTOMER', ...target },
  ],
});

const loadedIds = async (page) => (await downloadTable(page, 'Target')).map((row) => row.ID);

async function replaceFile(page, next) {
  await dropFile(page, next, canvas(page).getByText(next.name));
  await expectSaved(page);
  await expect(runStatus(page)).toHaveText('Results are out of date');
}

test('appending a file twice asks first, a load can be undone, and errors are recycled', async ({ page }) => {
  await openFlow(page, flowOf({ mode: 'append', recycleErrors: true, updateKey: ['ID'] }), [
    orders('1,A', '2,B'),
    customers('A'),
  ]);
  await runFlow(page);
  const question = page.getByRole('dialog', { name: 'Append the same rows again?' });
  await pressRun(page);
  await question.getByRole('button', { name: 'Cancel' }).click();
  expect(await loadedIds(page)).toEqual(['1']);

  await pressRun(page);
  await runFlow(page, () => question.getByRole('button', { name: 'Append again' }).click());
  expect(await loadedIds(page)).toEqual(['1', '1']);

  await results(page).getByRole('button', { name: 'Undo last load' }).click();
  await page.getByRole('button', { name: 'Undo the load' }).click();
  await expect(gridRows(page)).toHaveCount(1);
  await expect(results(page).getByRole('button', { name: 'Undo last load' })).toBeHidden();

  await page.reload();
  await expect(runStatus(page)).toContainText('with rejected rows');
  await replaceFile(page, orders('3,A'));
  await replaceFile(page, customers('A', 'B'));
  await runFlow(page);
  await expect(rowAccount(page)).toContainText('1 read + 1 recycled = 2 loaded + 0 rejected');
  await rowAccount(page).getByRole('button', { name: '1 recycled' }).click();
  await expect(page.getByRole('grid', { name: /recycled/ })).toHaveAttribute('aria-rowcount', '2');
  expect(await loadedIds(page)).toEqual(['1', '3', '2']);
  await openTab(page, 'Errors');
  await expect(results(page)).toContainText('No errors');
});

test('the Runs page lists each run with its steps, plots its errors, and reopens the tables', async ({ page }) => {
  await openFlow(page, flowOf({ maxErrors: 1 }), [orders('1,A', '2,B'), customers('A')]);
  await runFlow(page);
  await replaceFile(page, orders('3,A', '4,B', '5,C', '6,D'));
  await runFlow(page);
  await expect(results(page).getByRole('alert')).toContainText(/no target changed.*limit/);
  await expect(rowAccount(page)).toContainText('4 read = 1 passed, not loaded + 3 rejected');
  expect(await loadedIds(page)).toEqual(['1']);

  await page.goto('./#/runs');
  await page.reload();
  const runs = page.getByRole('table', { name: 'Runs' }).getByRole('row');
  await expect(runs).toHaveCount(3);
  await expect(runs.nth(1).getByRole('cell')).toHaveText(['Error', '0', '3', /\d m?s/]);
  await expect(runs.nth(2).getByRole('cell')).toHaveText(['Warning', '1', '1', /\d m?s/]);
  await expect(page.getByRole('img', { name: 'Errors of FK_CUSTOMER, by delivery: 1, 3' })).toBeVisible();

  await page.getByRole('button', { name: 'Orders, run 1' }).click();
  const detail = page.getByRole('article', { name: 'Run 1 of Orders' });
  await expect(detail).toContainText('2 read = 1 loaded + 1 rejected');
  await expect(detail.getByRole('button', { name: 'Open its tables' })).toBeHidden();
  const step = detail.getByRole('listitem').filter({ hasText: 'FK_CUSTOMER' }).first();
  await step.getByText(/\d statement/).click();
  await expect(step).toContainText('SELECT');

  await page.getByRole('button', { name: 'Orders, run 2' }).click();
  await page.getByRole('button', { name: 'Open its tables' }).click();
  await showAsTable(page);
  await expect(gridRows(page)).toHaveText([/^34B/, /^45C/, /^56D/]);
});

async function undoDialog(page) {
  await openTab(page, 'Target');
  await results(page).getByRole('button', { name: 'Undo last load' }).click();
  return page.getByRole('dialog', { name: /^Undo the load/ });
}

for (const mode of ['append', 'incremental']) {
  test(`a renamed target keeps its rows and its waiting rows, by ${mode}`, async ({ page }) => {
    await openFlow(page, flowOf({ mode, recycleErrors: true, updateKey: ['ID'] }), [
      orders('1,A', '2,B'),
      customers('A'),
    ]);
    await runFlow(page);
    await replaceFile(page, orders('3,A'));
    await runFlow(page);
    await selectNode(page, 'ORDERS');
    await fillField(page, 'Name', 'SALES');
    await expect(rowAccount(page)).toContainText('1 read + 1 recycled = 1 loaded + 1 rejected');
    expect(await loadedIds(page)).toEqual(['1', '3']);
    await replaceFile(page, orders('4,A'));
    await replaceFile(page, customers('A', 'B'));
    await runFlow(page);
    expect(await loadedIds(page)).toEqual(['1', '3', '4', '2']);
  });
}

test('an undo names the load that goes, and nothing counts on that load afterwards', async ({ page }) => {
  const flow = flowOf({ mode: 'append', recycleErrors: true, updateKey: ['ID'], maxErrors: 1 });
  await openFlow(page, flow, [orders('1,A', '2,B'), customers('A')]);
  await runFlow(page);
  await replaceFile(page, orders('3,C'));
  await runFlow(page);
  const dialog = await undoDialog(page);
  await expect(dialog).toContainText(
    /Run 2 loaded nothing.*that of run 1.*ORDERS loses the 1 row that it loaded from orders\.csv/,
  );
  await dialog.getByRole('button', { name: 'Undo the load' }).click();
  await expect(rowAccount(page)).toContainText('1 read = 0 would pass + 1 would be rejected');

  await page.goto('./#/runs');
  await page.getByRole('button', { name: 'Orders, run 1' }).click();
  await expect(page.getByRole('article')).toContainText('1 loaded, then taken back');
  await page.getByRole('button', { name: 'Download report' }).click();
  const report = await downloaded(page, () =>
    page.getByRole('menuitem', { name: 'Report without example values' }).click(),
  );
  expect([/Undone/.test(String(report.bytes)), /Loaded/.test(String(report.bytes))]).toEqual([true, false]);
});

test('waiting rows follow a column that a delivery has renamed', async ({ page }) => {
  await openFlow(page, flowOf({ mode: 'append', recycleErrors: true, updateKey: ['ID'] }), [
    orders('1,A', '2,B', '3,C'),
    customers('A'),
  ]);
  await runFlow(page);
  await replaceFile(page, customers('A', 'B'));
  await replaceFile(page, file('orders.csv', 'ID,CLIENT', '4,A'));
  await selectNode(page, 'orders');
  await inspector(page).getByRole('button', { name: 'Use another column' }).click();
  await page.getByRole('option', { name: 'CLIENT' }).click();
  await expect(page.getByText('CUSTOMER is now CLIENT')).toBeVisible();
  await runFlow(page);
  expect((await downloadTable(page, 'Target')).map(({ ID, CUSTOMER }) => ID + CUSTOMER)).toEqual(['1A', '4A', '2B']);
  expect(await downloadTable(page, 'Errors')).toMatchObject([{ ID: '3', CLIENT: 'C' }]);
});

test('a workspace of version 1 keeps its runs, its deliveries, its waiting rows and its undo', async ({ page }) => {
  const people = (...lines) => file('people.csv', 'id,height', ...lines);
  await plantWorkspace(page, JSON.parse(readFileSync('e2e/fixtures/workspace-v1-recycling.json', 'utf8')));
  await openWelcome(page);
  await page.getByRole('link', { name: 'Months' }).click();
  await expect(rowAccount(page)).toContainText('2 read + 2 recycled = 1 passed, not loaded + 3 rejected');
  await expect(gridRows(page)).toHaveCount(3);
  const dialog = await undoDialog(page);
  await expect(dialog).toContainText(/Run 3 loaded nothing.*that of run 2/);
  await dialog.getByRole('button', { name: 'Undo the load' }).click();
  await expect(gridRows(page)).toHaveCount(1);

  await replaceFile(page, people('1,180', '2,'));
  await pressRun(page);
  await page
    .getByRole('dialog', { name: 'Append the same rows again?' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  await replaceFile(page, people('7,150'));
  await runFlow(page);
  expect(await downloadTable(page, 'Errors')).toMatchObject([{ id: '2', ODI_SESS_NO: '4' }]);
  expect((await downloadTable(page, 'Target')).map(({ id }) => id)).toEqual(['1', '7']);
});
