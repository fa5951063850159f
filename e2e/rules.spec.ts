import { expect, type Page, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { openFlow } from './steps/app';
import { selectNode } from './steps/canvas';
import {
  chain,
  choose,
  expectFailing,
  fillField,
  goToProblem,
  inspector,
  savedNode,
  typeCondition,
} from './steps/inspector';

const content = `ID,NAME,HEIGHT,BORN
1,Ada,180,1990-01-01
2,O'Neil,999,1985-05-20
3,Ben,999,2001-12-31
4,Cleo,n/a,1970-07-07
5,Dev,,1999-09-09
6,Eva,165,2010-10-10
`;
const people = { name: 'people.csv', content };

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test('a condition is built by keyboard, and is the same condition as SQL', async ({ page }) => {
  await openFlow(page, chain([{ name: 'RULE', kind: 'condition' }]), [people]);
  await expect(page.getByRole('grid')).toContainText('Cleo');
  await goToProblem(page, 'RULE');
  const clause = (place: number) => inspector(page).getByRole('group', { name: `Test ${place}` });
  await expect(clause(1).getByRole('combobox', { name: 'Column' })).toBeFocused();
  await page.keyboard.type('hei');
  await press(page, 'Enter', 'Tab', 'Tab');
  await page.keyboard.type('200');
  await expect(inspector(page)).toContainText('Rows pass when HEIGHT is at most 200');
  await expectFailing(page, 3);

  await press(page, 'Tab', 'Tab', 'Enter');
  await page.keyboard.type('born');
  await press(page, 'Enter');
  await expect(clause(2).getByLabel('Test').locator('option:checked')).toHaveText('is before');
  await expect(inspector(page)).toContainText('Out of date');
  await selectNode(page, 'people');
  await selectNode(page, 'RULE');
  await clause(2).getByLabel('Value').fill('2000-01-01');
  await expectFailing(page, 4);

  await inspector(page).getByRole('button', { name: 'Add a group' }).click();
  const group = inspector(page).getByRole('group', { name: 'Group 3' });
  await page.keyboard.type('name');
  await press(page, 'Enter');
  await group.getByLabel('Test', { exact: true }).selectOption('starts with');
  await group.getByLabel('Value').fill("O'");
  await group.getByRole('button', { name: 'Add a test' }).click();
  await page.keyboard.type('id');
  await press(page, 'Enter', 'Tab', 'Tab', '0');
  await expectFailing(page, 6);
  await expectAccessible(page);
  const where = "HEIGHT <= 200 AND BORN < DATE '2000-01-01' AND (NAME LIKE 'O''%' OR ID <= 0)";
  await choose(page, 'SQL');
  expect(await savedNode(page, 'RULE')).toEqual({ where });

  await typeCondition(page, 'id  between 2 and 5');
  await choose(page, 'Builder');
  await expect(clause(1).getByLabel('To', { exact: true })).toHaveValue('5');
  expect(await savedNode(page, 'RULE')).toEqual({ where: 'id  between 2 and 5' });

  await typeCondition(page, 'ID * 2 > 3');
  await inspector(page).getByRole('radio', { name: 'Builder' }).click();
  await expect(inspector(page)).toContainText('This stays SQL');
  await expect(inspector(page).locator('.view-lines')).toHaveText('ID * 2 > 3');
});

test('rules are read back, list their failing values, and can be flipped', async ({ page }) => {
  const rules = [
    { name: 'TALL', kind: 'condition', where: 'HEIGHT <= 200', message: '${NAME} is ${HEIGHT} tall' },
    { name: 'KEY', kind: 'unique-key', columns: ['ID'], onlyWhen: "NAME <> 'Ada'" },
    { name: 'BANNED', kind: 'one-of', column: 'NAME', values: ['test'] },
    { name: 'KEEP', kind: 'filter', where: 'HEIGHT IS NOT NULL' },
  ];
  await openFlow(page, chain(rules), [people]);
  await selectNode(page, 'TALL');
  const values = inspector(page).getByRole('list', { name: 'Failing values' }).getByRole('button');
  await expect(values).toHaveText([/999\s+Over 200\s+2/, /n\/a\s+Not a number\s+1/]);
  await expect(inspector(page)).toContainText("Row 3: O'Neil is 999 tall");
  await values.first().press('Enter');
  const rows = page.getByRole('dialog', { name: 'Rows where HEIGHT is "999"' }).getByRole('grid');
  await expect(rows).toContainText('Ben');
  await expect(rows).not.toContainText('Ada');
  await expectAccessible(page);
  await press(page, 'Escape');
  await expect(values.first()).toBeFocused();

  await fillField(page, 'Value', '170');
  await expectFailing(page, 4);
  await fillField(page, 'Value', '17o');
  await expect(inspector(page)).toContainText('"17o" is no number');
  await expect(inspector(page)).toContainText('Out of date');
  await expectFailing(page, 4);
  await fillField(page, 'Value', '170');
  await inspector(page).getByRole('radio', { name: 'Pass when' }).press('ArrowRight');
  await expect(inspector(page)).toContainText('Rows fail when HEIGHT is at most 170');
  await expectFailing(page, 2);

  await selectNode(page, 'KEY');
  await expect(inspector(page)).toContainText('Rows pass when no other row has the same ID');
  await expect(inspector(page)).toContainText('Rows are checked only when NAME is not "Ada"');
  await selectNode(page, 'KEEP');
  await expect(inspector(page)).toContainText('Rows are kept when HEIGHT is filled in');

  await selectNode(page, 'BANNED');
  await expect(inspector(page)).toContainText('Flipped, it would fail 0 rows.');
  await inspector(page).getByRole('button', { name: '2 more values' }).click();
  await expect(values).toHaveCount(6);
  await expectAccessible(page);
  await inspector(page).getByRole('button', { name: 'Flip the rule' }).press('Enter');
  await expectFailing(page, 0);
  expect(await savedNode(page, 'BANNED')).toEqual({ rejectWhere: "NAME IN ('test')" });
});

test('a rule from the catalogue is tried and added, then saved for another flow, and deleted', async ({ page }) => {
  await openFlow(page, chain([]), [people]);
  await expect(page.getByRole('grid')).toContainText('Cleo');
  const dialog = page.getByRole('dialog', { name: 'Rule catalogue' });
  const open = async (words: string) => {
    await page.getByRole('button', { name: 'Rule catalogue' }).press('Enter');
    await expect(dialog.getByRole('combobox', { name: 'Search rules' })).toBeFocused();
    await page.keyboard.type(words);
  };
  await open('expect_column_value_lengths');
  await press(page, 'ArrowDown', 'Enter');
  await page.keyboard.type('name');
  await press(page, 'Enter', 'Tab', '2', 'Tab', '3');
  await expect(dialog).toContainText('It would reject 2 of 6 rows');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expectFailing(page, 2);
  expect(await savedNode(page, 'CHECK')).toEqual({ where: 'LENGTH(NAME) BETWEEN 2 AND 3' });

  await open('row count exactly');
  await press(page, 'Enter', '6');
  await expect(dialog).toContainText('COUNT(*) is 4');
  await press(page, 'Escape');

  await inspector(page).getByRole('button', { name: 'Actions for CHECK' }).click();
  await page.getByRole('menuitem', { name: 'Save to the catalogue' }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Short code');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expect(page.getByText('"Short code" is in the catalogue')).toBeVisible();

  await openFlow(page, chain([]), [{ name: 'people.csv', content: 'Land code\nDE\nFrance\n' }]);
  await expect(page.getByRole('grid')).toContainText('France');
  await open('short code');
  await dialog.getByRole('combobox', { name: 'Column for NAME' }).click();
  await dialog.getByRole('option', { name: 'Land code' }).click();
  await dialog.getByRole('button', { name: 'Add rule' }).click();
  await expectFailing(page, 1);
  expect(await savedNode(page, 'CHECK')).toEqual({ where: 'LENGTH("Land code") BETWEEN 2 AND 3' });

  await open('short code');
  await dialog.getByRole('button', { name: 'Delete from the catalogue' }).click();
  await expect(dialog).toContainText('No rule matches');
});

test('percentages are bounded by percentages, and a day lasts to its end', async ({ page }) => {
  const orders = 'DISCOUNT,AT\n7.5%,2024-01-31 14:00\n120%,2024-02-01 00:00\n50%,2024-01-02 09:00\n';
  const rules = [
    { name: 'SMALL', kind: 'range', column: 'DISCOUNT', min: 0 },
    { name: 'RULE', kind: 'condition', where: "AT < DATE '2024-01-31'" },
  ];
  await openFlow(page, chain(rules), [{ name: 'people.csv', content: orders }]);
  await selectNode(page, 'SMALL');
  await fillField(page, 'At most', '50');
  await expect(inspector(page)).toContainText('Write "50%"');
  await fillField(page, 'At most', '50%');
  await expect(inspector(page)).toContainText('Rows pass when DISCOUNT is between 0 and 50%');
  await expectFailing(page, 1);

  await selectNode(page, 'RULE');
  await expectFailing(page, 2);
  await inspector(page).getByLabel('Test', { exact: true }).selectOption('is on or before');
  await expect(inspector(page)).toContainText('Rows pass when AT is on or before 2024-01-31');
  await expect(page.getByText('day of AT <=')).toBeVisible();
  await expectFailing(page, 1);
});

test('swapped and bad bounds get their own advice, and a double click counts once', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const rules = [
    { name: 'RANGE', kind: 'range', column: 'HEIGHT', min: 1000, max: 100 },
    { name: 'RULE', kind: 'condition', where: 'HEIGHT BETWEEN 1000 AND 100' },
  ];
  await openFlow(page, chain(rules), [people]);
  await selectNode(page, 'RULE');
  await expect(inspector(page)).toContainText('The lowest value, 1000, is above the highest, 100.');
  await inspector(page).getByRole('button', { name: 'Swap them' }).click();
  await expectFailing(page, 1);
  expect(await savedNode(page, 'RULE')).toEqual({ where: 'HEIGHT BETWEEN 100 AND 1000' });

  await inspector(page).getByRole('button', { name: 'Actions for RULE' }).click();
  await page.getByRole('menuitem', { name: 'Save to the catalogue' }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Plausible');
  await page.getByRole('button', { name: 'Save', exact: true }).dblclick();
  await page.getByRole('button', { name: 'Rule catalogue' }).click();
  await expect(page.getByRole('option', { name: 'Plausible', exact: true })).toHaveCount(1);
  await page.keyboard.press('Escape');

  await selectNode(page, 'RANGE');
  await expect(inspector(page)).toContainText('Swap them.');
  await expect(inspector(page)).not.toContainText('wrong way round');
  await fillField(page, 'At most', 'tall');
  await expect(inspector(page)).toContainText(/At most.*The bound "tall" is no number/);
});
