import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { chooseFromFlowMenu, dropFile, dropFiles, openFlow, openWelcome, savedFlow } from './steps/app';
import { downloaded, downloadTable, runFlow } from './steps/results';

const CONTRACT = { name: 'library.odcs.yaml', content: readFileSync('src/contracts/fixtures/library.odcs.yaml') };
const MEMBERS = { name: 'members.csv', content: 'card,age\nA001,30\nB002,5\nc3,40\n' };
const LOANS = {
  name: 'loans.csv',
  content: 'card,due,shelf\nA001,01.03.2026,maps\nB002,01.03.2026,maps\nZ999,01.03.2026,maps\n',
};

test('a dropped contract becomes a flow that runs, and says what it does not check', async ({ page }) => {
  await openWelcome(page);
  await dropFile(page, CONTRACT);
  const dialog = page.getByRole('dialog', { name: '1 rule could not be carried over' });
  await expect(dialog.getByRole('listitem')).toHaveText(['SHELF_IS_TIDY It is stated in words only.']);
  await expect(page.locator('[data-fresh=true]').first()).toBeAttached();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Go to the flow' }).click();
  const missing = page.getByRole('region', { name: 'Missing files' });
  await expect(missing).toContainText('members.csv');
  for (const file of [MEMBERS, LOANS]) await dropFile(page, file);
  await expect(missing).toBeHidden();
  await runFlow(page);
  const errors = await downloadTable(page, 'Errors', 'MEMBERS');
  expect(errors.map((row) => `${row.card} ${row.ODI_CONS_NAME}`)).toEqual(['B002 RANGE_AGE', 'c3 PATTERN_CARD']);
});

test('a contract that is dropped with data files of other names reads them', async ({ page }) => {
  await openWelcome(page);
  await dropFiles(page, [CONTRACT, { ...MEMBERS, name: 'export.csv' }, { ...LOANS, name: 'Loans_2026_03.csv' }]);
  await page.getByRole('button', { name: 'Go to the flow' }).click();
  const { nodes } = await savedFlow(page);
  expect(nodes.flatMap(({ file }: { file?: string }) => file ?? [])).toEqual(['export.csv', 'Loans_2026_03.csv']);
  await expect(page.getByRole('region', { name: 'Missing files' })).toBeHidden();
});

test('an export says what it lacks, and opens as the same flow', async ({ page }) => {
  const nodes = [
    { name: 'members', kind: 'source', file: 'members.csv' },
    { name: 'ADULT', kind: 'range', from: 'members', column: 'age', min: 18 },
    { name: 'CARD', kind: 'pattern', from: 'ADULT', column: 'card', pattern: '\\w+' },
    { name: 'MEMBERS', kind: 'target', from: 'CARD' },
  ];
  await openFlow(page, { version: 1, name: 'Members', nodes }, [MEMBERS]);
  await chooseFromFlowMenu(page, 'Export as a data contract');
  await expect(page.getByRole('list', { name: 'Kept for Sluice only' })).toHaveText(/^CARD .*all languages/);
  await expectAccessible(page);
  const { name, bytes } = await downloaded(page, () =>
    page.getByRole('button', { name: 'Export the contract' }).click(),
  );
  expect([name, bytes.toString()]).toEqual(['Members.odcs.yaml', expect.stringContaining('minimum: 18')]);

  const chooser = page.waitForEvent('filechooser');
  await chooseFromFlowMenu(page, 'Open a flow or a contract');
  await (await chooser).setFiles({ name, mimeType: 'application/yaml', buffer: bytes });
  await expect(page.getByRole('region', { name: 'Missing files' })).toBeVisible();
  expect(await savedFlow(page)).toMatchObject({ name: 'Members', nodes });
});

test('a contract whose maximum was edited says that the new one is checked', async ({ page }) => {
  const nodes = [
    { name: 'members', kind: 'source', file: 'members.csv' },
    { name: 'YOUNG', kind: 'range', from: 'members', column: 'age', max: 20 },
    { name: 'MEMBERS', kind: 'target', from: 'YOUNG' },
  ];
  await openFlow(page, { version: 1, name: 'Members', nodes }, [MEMBERS]);
  const { name, bytes } = await downloaded(page, () => chooseFromFlowMenu(page, 'Export as a data contract'));
  await dropFile(page, { name, content: bytes.toString().replace('maximum: 20', 'maximum: 35') });
  const dialog = page.getByRole('dialog', { name: "The flow follows the contract's edits" });
  await expect(dialog.getByRole('list', { name: 'No longer in the contract' })).toHaveText(/^YOUNG .*20$/);
  await expect(dialog.getByRole('list', { name: 'The flow now checks' })).toHaveText(/^RANGE_AGE .*35$/);
  await expect(dialog).not.toContainText(/not be carried over|does not check/);
  await expect(page.getByText('This browser does not have the file members.csv.').first()).toBeAttached();
  await expectAccessible(page);
});

test('YAML that is no contract is refused by name', async ({ page }) => {
  await openWelcome(page);
  await dropFile(page, { name: 'settings.yml', content: 'colour: blue' });
  await expect(page.getByText('settings.yml is not a data contract.')).toBeVisible();
});
