import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openFlow, savedFlow } from './steps/app';
import { selectNode } from './steps/canvas';
import {
  chain,
  choose,
  savedNode,
  expectFailing,
  fillField,
  goToProblem,
  inspector,
  pickColumns,
  setSwitch,
  typeCondition,
} from './steps/inspector';
import { downloadTable, runFlow } from './steps/results';

const PEOPLE = `ID,HEIGHT,BORN,ZIP,COUNTRY,TEAM
1,180,19900101,10115,DE,a
2,250,19900231,1011,FR,a
2,,1990-01-01,10117,de,b
,300,19900104,abcde,XX,z
5,90,19900105,10119,DE,b
`;
const people = { name: 'people.csv', content: PEOPLE };

test('a steward sets up all eight kinds of rule, and the counts follow', async ({ page }) => {
  const kinds = ['not-null', 'unique-key', 'foreign-key', 'condition', 'range', 'pattern', 'one-of', 'date-format'];
  const teams = { name: 'teams', kind: 'source', file: 'teams.csv' };
  const rules = kinds.map((kind, index) => ({ name: `R${index + 1}`, kind }));
  await openFlow(page, chain(rules, teams), [people, { name: 'teams.csv', content: 'CODE,SIZE\na,1\nb,2\n' }]);

  await goToProblem(page, 'R1');
  await expect(inspector(page).getByRole('combobox', { name: 'Columns' })).toBeFocused();
  await page.keyboard.type('id');
  await page.keyboard.press('Enter');
  await expectFailing(page, 1);

  await selectNode(page, 'R2');
  await pickColumns(page, 'Columns', 'ID');
  await expectFailing(page, 2);
  await choose(page, 'The first');
  await expectFailing(page, 1);

  await selectNode(page, 'R3');
  await pickColumns(page, 'Columns', 'TEAM');
  await inspector(page).getByRole('combobox', { name: 'Must be found in' }).click();
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/people/, /R1/, /R2/, /teams/]);
  await page.getByRole('option', { name: 'teams' }).click();
  await pickColumns(page, 'Match for TEAM', 'CODE');
  await expectFailing(page, 1);

  await selectNode(page, 'R4');
  await typeCondition(page, 'HEIGHT <= 200');
  await expectFailing(page, 2);
  await expect(inspector(page).getByRole('region', { name: 'Live result' })).toContainText('2 Pass2 Fail1 Unknown');

  await selectNode(page, 'R5');
  await pickColumns(page, 'Column', 'HEIGHT');
  await fillField(page, 'At least', '100');
  await fillField(page, 'At most', '250');
  await expectFailing(page, 2);

  await selectNode(page, 'R6');
  await pickColumns(page, 'Column', 'ZIP');
  await inspector(page).getByRole('combobox', { name: 'Pattern' }).click();
  await page.getByRole('option', { name: 'Five digits' }).click();
  await expectFailing(page, 2);

  await selectNode(page, 'R7');
  await pickColumns(page, 'Column', 'COUNTRY');
  await fillField(page, 'Allowed values', 'DE \nFR\n');
  await expectFailing(page, 2);
  await setSwitch(page, 'Ignore case', true);
  await expectFailing(page, 1);

  await selectNode(page, 'R8');
  await pickColumns(page, 'Column', 'BORN');
  await fillField(page, 'Format', 'YYYYMMDD');
  await expectFailing(page, 2);
  await choose(page, 'Warn');
  await fillField(page, 'Message', 'No day: ');
  await inspector(page).getByRole('button', { name: 'Insert a value' }).click();
  await page.getByRole('option', { name: 'BORN' }).click();
  await inspector(page).getByRole('button', { name: 'More options' }).click();
  await typeCondition(page, "TEAM = 'a'", 'Only when');
  await expectFailing(page, 1);
  await expectAccessible(page);
  await setSwitch(page, 'On', false);
  await expect(inspector(page)).toContainText('This rule is off');
  const set = { column: 'BORN', format: 'YYYYMMDD', message: 'No day: ${BORN}', onlyWhen: "TEAM = 'a'" };
  expect(await savedNode(page, 'R8')).toEqual({ ...set, severity: 'warn', enabled: false });

  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(inspector(page).getByRole('switch', { name: 'On' })).toBeChecked();
  await choose(page, 'Reject');
  expect(await savedNode(page, 'R8')).toEqual(set);
});

test('a condition is completed, its mistake is underlined, and a renamed column is followed', async ({ page }) => {
  const range = { name: 'TALL', kind: 'range', column: 'HEIGHT', min: 100, message: '${HEIGHT} is short' };
  await openFlow(page, chain([{ name: 'RULE', kind: 'condition' }, range]), [people]);
  await selectNode(page, 'TALL');
  await expectFailing(page, 1);
  await selectNode(page, 'RULE');
  await choose(page, 'SQL');
  const editor = inspector(page).getByRole('group', { name: 'Condition', exact: true });
  await editor.locator('.monaco-editor').click();
  await page.keyboard.type('hei');
  await expect(editor.locator('.suggest-widget')).toContainText('HEIGHT');
  await page.keyboard.press('Enter');
  await page.keyboard.type(' <= 200');
  await expect(editor).toContainText('Valid SQL');
  await expect(inspector(page)).toContainText('Rows pass when HEIGHT is at most 200');
  await page.keyboard.press('Tab');
  await expect(editor.getByRole('button', { name: 'Columns' })).toBeFocused();

  await typeCondition(page, 'HEIGHT <= 200 AND WEIGHTS > 1');
  await expect(editor.locator('.sql-mistake')).toHaveText('WEIGHTS');
  await expect(inspector(page)).toContainText('Out of date');
  await expectFailing(page, 2);

  await typeCondition(page, 'HEIGHT > 250');
  await choose(page, 'Reject when');
  await expectFailing(page, 1);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('grid')).toContainText('90 is short');
  await inspector(page).getByRole('button', { name: '1 Fail' }).click();
  await expect(page.getByRole('grid')).not.toContainText('90 is short');
  await expect(page.getByRole('grid')).toContainText('HEIGHT is more than 250');

  await selectNode(page, 'TALL');
  await inspector(page).getByRole('textbox', { name: 'Name' }).fill('SHORT');
  await selectNode(page, 'people');
  const renamed = { ...people, content: PEOPLE.replace('HEIGHT', 'Height cm') };
  await dropFile(page, renamed, inspector(page).locator('[data-source-node]'));
  await expect(inspector(page)).toContainText('There is no column "HEIGHT"');
  await inspector(page).getByRole('button', { name: 'Use Height cm everywhere' }).click();
  await selectNode(page, 'RULE');
  await expect(editor.locator('.view-lines')).toHaveText('"Height cm" > 250');
  await expect(editor).toContainText('Valid SQL');
  expect(await savedNode(page, 'RULE')).toEqual({ rejectWhere: '"Height cm" > 250' });
  expect(await savedNode(page, 'SHORT')).toEqual({
    id: 'TALL',
    column: 'Height cm',
    min: 100,
    message: '${Height cm} is short',
  });
});

test("a source shows what was worked out and asks what it cannot tell; a target's controls switch rules", async ({
  page,
}) => {
  const content = 'Monthly report\nID;DUE;NOTE\n1;03/04/2020;NA\n\n2;05/01/2020;x\n3;01/02/2020\n';
  const rules = [
    { name: 'LATE', kind: 'range', column: 'DUE', max: '2020-03-31' },
    { name: 'NOTED', kind: 'not-null', columns: ['NOTE'] },
  ];
  await openFlow(page, chain(rules), [{ name: 'people.csv', content }]);
  await selectNode(page, 'people');
  const chosen = (label: string) => inspector(page).getByLabel(label, { exact: true }).locator('option:checked');
  await expect(chosen('Separator')).toHaveText('Semicolon (detected)');
  await expect(chosen('Header')).toHaveText('Row 2 (detected)');
  await expect(chosen('ID')).toHaveText('Number (detected)');
  await expect(inspector(page)).toContainText('Skipped 1 row above the header and 1 empty row.');
  await expect(inspector(page)).toContainText('1 row is unreadable');
  await expectAccessible(page);
  await inspector(page).getByRole('button', { name: 'day first' }).click();
  await inspector(page).getByLabel('Short rows').selectOption('fill');
  await fillField(page, 'Read as empty', 'NA');
  await expect(inspector(page)).not.toContainText('unreadable');
  expect(await savedNode(page, 'people')).toEqual({
    file: 'people.csv',
    read: { shortRows: 'fill', nullMarkers: ['NA'] },
    types: { DUE: 'date:DD/MM/YYYY' },
  });

  await selectNode(page, 'OUT');
  const rejected = inspector(page).getByRole('button', { name: 'Rejected' });
  await expect(rejected).toHaveText('2 Rejected');
  await setSwitch(page, 'Flow control for NOTED', false);
  await expect(rejected).toHaveText('1 Rejected');
  await setSwitch(page, 'Static control', true);
  await setSwitch(page, 'Static control for LATE', false);
  await expect(inspector(page).getByRole('combobox', { name: 'Update key' })).toBeHidden();
  await choose(page, 'Incremental');
  await pickColumns(page, 'Update key', 'ID');
  await fillField(page, 'Error limit', '5%');
  await fillField(page, 'Error limit', 'five');
  await expect(inspector(page)).toContainText('it stays at 5%');
  await inspector(page).getByRole('button', { name: 'More options' }).click();
  await inspector(page).getByRole('button', { name: 'Pick, rename or follow a template' }).click();
  await page.getByRole('button', { name: 'Leave out NOTE' }).click();
  await page.getByRole('button', { name: 'Move DUE up' }).click();
  await page.getByRole('textbox', { name: 'Name for DUE' }).fill('DUE_ON');
  await page.getByRole('button', { name: 'Done' }).click();
  await expectAccessible(page);
  expect((await savedFlow(page)).nodes).toMatchObject([
    {},
    { static: false },
    { flow: false },
    {
      mode: 'incremental',
      updateKey: ['ID'],
      maxErrors: '5%',
      columns: [{ name: 'DUE_ON', from: 'DUE' }, { name: 'ID' }],
    },
  ]);
});

test('a sheet is chosen, the decimal mark is asked for, and settings that are not listed are typed', async ({
  page,
}) => {
  const rule = { name: 'CHEAP', kind: 'range', column: 'PRICE', max: 100 };
  const content = `${'Title\n'.repeat(24)}ID§PRICE\n1§1,500\n2§2,250\n`;
  await openFlow(page, chain([rule]), [{ name: 'people.csv', content }]);
  await selectNode(page, 'people');
  const typeSetting = async (label: string, text: string) => {
    await inspector(page).getByLabel(label, { exact: true }).selectOption('Another…');
    await fillField(page, `Another ${label.toLowerCase()}`, text);
  };
  await typeSetting('Separator', '§');
  await typeSetting('Header', '25');
  await typeSetting('Encoding', 'klingon');
  await expect(inspector(page).getByRole('status').filter({ hasText: 'klingon' })).toBeVisible();
  await fillField(page, 'Another encoding', 'utf8');
  await expect(inspector(page)).toContainText('The numbers in PRICE can be read two ways.');
  await expectAccessible(page);
  await inspector(page).getByRole('button', { name: 'decimal point' }).click();
  const read = { delimiter: '§', headerRow: 25, encoding: 'utf8', decimalMark: '.' };
  expect(await savedNode(page, 'people')).toEqual({ file: 'people.csv', read });
  await selectNode(page, 'CHEAP');
  await expectFailing(page, 2);

  await openFlow(page, chain([rule]), [{ name: 'people.csv', content: 'PRICE\n1\n' }]);
  await selectNode(page, 'people');
  await dropFile(page, 'e2e/fixtures/two-sheets.xlsx', inspector(page).locator('[data-source-node]'));
  await expect(inspector(page)).toContainText('1 row · 2 columns');
  await inspector(page).getByLabel('Sheet').selectOption('February');
  await expect(inspector(page)).toContainText('3 rows · 2 columns');
  await selectNode(page, 'CHEAP');
  await expectFailing(page, 2);
});

test('an incremental target goes on loading a renamed column under its earlier name', async ({ page }) => {
  const nodes = [
    { name: 'staff', kind: 'source', file: 'staff.csv' },
    { name: 'FILLED', kind: 'not-null', from: 'staff', columns: ['HEIGHT'] },
    { name: 'STAFF', kind: 'target', from: 'FILLED', mode: 'incremental' },
  ];
  await openFlow(page, { version: 1, name: 'Staff', nodes }, [{ name: 'staff.csv', content: 'ID,HEIGHT\n1,180\n' }]);
  await selectNode(page, 'STAFF');
  await expect(inspector(page)).toContainText('Set the update key, or put');
  await pickColumns(page, 'Update key', 'ID');
  await runFlow(page);

  await selectNode(page, 'staff');
  const later = { name: 'staff.csv', content: 'ID,Height cm\n2,170\n' };
  await dropFile(page, later, inspector(page).locator('[data-source-node]'));
  await inspector(page).getByRole('button', { name: 'Use Height cm everywhere' }).click();
  await expect(page.getByText('HEIGHT is now Height cm in 3 nodes.')).toBeVisible();
  await runFlow(page);
  expect(await downloadTable(page, 'Target')).toEqual([
    { ID: '1', HEIGHT: '180' },
    { ID: '2', HEIGHT: '170' },
  ]);
});
