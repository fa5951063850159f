import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openFlow, openWelcome, savedFlow } from './steps/app';
import { canvas, checkpoint, drag, expectPath, node, type Point, pointOn, selectNode } from './steps/canvas';
import { CLINICS } from './steps/clinics';
import { downloadTable, grid, gridRows, results, runFlow, showAsTable } from './steps/results';

const column = (page: Page, name: string) =>
  page.getByRole('region', { name: 'Columns' }).getByRole('button', { name: new RegExp(`^${name} `) });
const picker = (page: Page) => page.getByRole('dialog', { name: /^Add a rule for/ });
const offered = (page: Page, words: RegExp) => picker(page).getByRole('button', { name: words });

const dragColumn = async (page: Page, name: string, to: Point, hint: string) =>
  drag(page, await pointOn(column(page, name)), to, () => expect(canvas(page).getByText(hint)).toBeVisible());

async function dropClinics(page: Page) {
  await openWelcome(page);
  await dropFile(page, CLINICS);
  await expect(node(page, 'clinics')).toContainText('4 columns');
}

test('columns are dragged onto the canvas, a wire, a checkpoint and a rule', async ({ page }) => {
  await dropClinics(page);
  await dragColumn(page, 'Zip', await pointOn(node(page, 'clinics'), { x: 220, y: 60 }), 'Choose a rule for Zip');
  await expect(offered(page, /5 digits/)).toContainText('3 rows');
  await expectAccessible(page);
  await offered(page, /5 digits/).click();
  await expect(node(page, 'CLINICS')).toContainText('197 would load');

  await page.getByRole('button', { name: 'Undo' }).click();
  await expectPath(page, 'clinics');
  await page.getByRole('button', { name: 'Redo' }).click();

  const beforeTarget = await pointOn(canvas(page).getByRole('button', { name: /to CLINICS$/ }), { y: 15 });
  await dragColumn(page, 'Beds', beforeTarget, 'Choose a rule for Beds');
  await offered(page, /filled in/).click();
  await dragColumn(page, 'Region', await pointOn(node(page, 'NN_BEDS')), 'Add Region to NN_BEDS');

  const { nodes } = await savedFlow(page);
  expect(nodes.find(({ name }: { name: string }) => name === 'NN_BEDS').columns).toEqual(['Beds', 'Region']);
  const head = await pointOn(checkpoint(page, nodes[1].name).getByText('Checkpoint'));
  await dragColumn(page, 'ID', head, 'Choose a rule for ID');
  await offered(page, /unique/).click();
  await expectPath(page, 'clinics', 'UK_ID', nodes[1].name, 'NN_BEDS', 'CLINICS');

  await runFlow(page);
  expect((await downloadTable(page, 'Errors')).map(({ ID }) => ID)).toEqual(['10', '20', '30', '40', '50']);
});

test('a second sheet is added, offered as a foreign key, and replaced along with the first', async ({ page }) => {
  await openWelcome(page);
  await dropFile(page, 'e2e/fixtures/shop.xlsx');
  await page.getByRole('button', { name: 'Add a sheet as a source' }).click();
  await page.getByRole('menuitem', { name: 'Orders' }).click();
  await expect(page.getByText(/^61 rows · /)).toBeVisible();
  await column(page, 'customer_id').click();
  await expect(offered(page, /is found in shop/)).toContainText('1 row');
  await offered(page, /is found in shop/).click();
  await expect(node(page, 'ORDERS')).toContainText('60 would load');

  await dropFile(
    page,
    { name: 'may.xlsx', content: readFileSync('e2e/fixtures/shop.xlsx') },
    node(page, 'shop').getByText('shop.xlsx'),
  );
  await expect(node(page, 'shop')).toContainText('may.xlsx');
  expect((await savedFlow(page)).nodes.flatMap(({ file }: { file?: string }) => file ?? [])).toEqual([
    'may.xlsx',
    'may.xlsx',
  ]);
});

test('the keyboard adds rules from the list and from a header, and opens the shortcuts', async ({ page }) => {
  await dropClinics(page);
  await column(page, 'ID').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(offered(page, /5 digits/)).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(column(page, 'Zip')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(offered(page, /5 digits/)).toContainText('Already added');
  await page.keyboard.press('Escape');
  await expect(column(page, 'Zip')).toBeFocused();

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Run the flow');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(column(page, 'Zip')).toBeFocused();

  await grid(page).focus();
  for (const key of ['ArrowUp', 'End', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('button', { name: 'Add a rule…' }).press('Enter');
  await offered(page, /Beds is filled in/).press('Enter');
  await expect(grid(page)).toBeFocused();
  await runFlow(page, () => page.keyboard.press('ControlOrMeta+Enter'));
  await expect(gridRows(page)).toHaveCount(5);

  await showAsTable(page);
  await grid(page).getByRole('button', { name: 'Region' }).click();
  await page.getByRole('button', { name: 'Add a rule…' }).click();
  await picker(page).getByRole('button', { name: 'catalogue' }).click();
  await expect(page.getByRole('dialog', { name: /catalogue/i })).toBeVisible();
});

test('a click on any node or wire shows its rows', async ({ page }) => {
  const path = [
    { name: 'clinics', kind: 'source', file: CLINICS.name },
    { name: 'FIX', kind: 'correction' },
    { name: 'FEW', kind: 'filter', where: 'ID <= 100' },
    { name: 'TWICE', kind: 'derive', column: 'Cots', value: 'Beds * 2' },
    { name: 'ZIP', kind: 'pattern', column: 'Zip', pattern: String.raw`\d{5}` },
    { name: 'BEDS', kind: 'not-null', columns: ['Beds'] },
    { name: 'SOME', kind: 'table-check', where: 'count(*) > 0' },
    { name: 'OUT', kind: 'target' },
  ];
  const nodes = path.map((step, index) => ({ ...step, from: path[index - 1]?.name }));
  await openFlow(page, { version: 1, name: 'Clinics', nodes }, [CLINICS]);
  await canvas(page).getByRole('button', { name: 'Fit the flow in view' }).click();
  const expectRows = async (tab: string, rows: number) => {
    await expect(results(page).getByRole('tab', { selected: true })).toContainText(tab);
    await expect(grid(page)).toHaveAttribute('aria-rowcount', String(rows + 1));
  };
  const rows = { clinics: 200, FIX: 200, FEW: 100, TWICE: 100, ZIP: 97, BEDS: 95, SOME: 95, OUT: 95 };
  for (const [name, count] of Object.entries(rows)) {
    await selectNode(page, name);
    await expectRows(name, count);
  }
  await canvas(page)
    .getByRole('button', { name: /from FEW to TWICE/ })
    .click();
  await expectRows('FEW', 100);
  await checkpoint(page, 'ZIP').getByText('2 rules').click();
  await expectRows('BEDS', 95);

  await runFlow(page);
  await selectNode(page, 'ZIP');
  await expectRows('Errors', 3);
  await selectNode(page, 'OUT');
  await expectRows('Target', 95);
});
