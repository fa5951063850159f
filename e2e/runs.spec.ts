import { expect, test } from '@playwright/test';
import { dropFile, expectSaved, openFlow } from './steps/app';
import { canvas } from './steps/canvas';
import { downloadTable, gridRows, openTab, pressRun, results, rowAccount, runFlow, runStatus } from './steps/results';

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
  const question = page.getByRole('dialog', { name: 'Append the same file again?' });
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
  await expect(page.getByRole('img', { name: 'Errors of FK_CUSTOMER, run by run: 1, 3' })).toBeVisible();

  await page.getByRole('button', { name: 'Orders, run 1' }).click();
  const detail = page.getByRole('article', { name: 'Run 1 of Orders' });
  await expect(detail).toContainText('2 read = 1 loaded + 1 rejected');
  await expect(detail.getByRole('button', { name: 'Open its tables' })).toBeHidden();
  const step = detail.getByRole('listitem').filter({ hasText: 'FK_CUSTOMER' }).first();
  await step.getByText(/\d statement/).click();
  await expect(step).toContainText('SELECT');

  await page.getByRole('button', { name: 'Orders, run 2' }).click();
  await page.getByRole('button', { name: 'Open its tables' }).click();
  await expect(gridRows(page)).toHaveText([/^34B/, /^45C/, /^56D/]);
});
