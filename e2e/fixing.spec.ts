import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { chooseFromFlowMenu, dropFile, openFlow } from './steps/app';
import { inspector } from './steps/inspector';
import { openFixErrors, fixErrorsView, STAFF_FLOW, staffFile } from './steps/fixing';
import { downloaded, downloadTable, gridRows, pressRun, results, runFlow } from './steps/results';

test('a steward fixes values and cells, checks again, and replays the fixes on a later file', async ({ page }) => {
  test.slow();
  await openFlow(page, STAFF_FLOW, [staffFile()]);
  await runFlow(page);
  await openFixErrors(page);
  const view = fixErrorsView(page);
  const value = (name) => view.getByRole('listitem', { name, exact: true });
  const corrections = view.getByRole('list', { name: 'Corrections' }).getByRole('listitem');
  const chooseRule = (name) => view.getByRole('navigation').getByRole('button', { name }).press('Enter');

  await test.step('a value is fixed for some of its rows, by keyboard', async () => {
    await chooseRule('TALL');
    await expect(view).toContainText('4 rows, 2 different values');
    const field = value('HEIGHT 1750').getByRole('textbox');
    await field.pressSequentially('275');
    await expect(value('HEIGHT 1750')).toContainText('Still fails');
    await field.fill('175');
    await expect(value('HEIGHT 1750')).toContainText('Passes this rule');
    await expect(value('HEIGHT 1750')).toContainText('Row 3 also fails LAND, so it stays rejected.');
    await view.getByRole('checkbox', { name: 'Choose row 4' }).press('Space');
    await expect(view.getByRole('button', { name: 'Fix 2 rows' })).toBeVisible();
    await expectAccessible(page);
    await field.press('Enter');
    await expect(corrections).toHaveText([/HEIGHT in 2 rows1750\s+175/]);
    await expect(view).toContainText(/Should pass 1\s*Still break a rule 1/);
  });

  await test.step('one cell is fixed, and a fix is undone in both ways', async () => {
    await view.getByRole('button', { name: 'change NAME in row 4' }).press('ArrowRight');
    for (const key of ['ArrowRight', 'Enter', '1', '6', '5', 'Enter']) await page.keyboard.press(key);
    await expect(corrections.first()).toHaveText(/HEIGHT where ID is 31750\s+165/);
    await value('HEIGHT n/a').getByRole('button', { name: 'Make empty' }).click();
    await page.keyboard.press('Enter');
    await expect(value('HEIGHT n/a')).toContainText('Not checked yet');
    await expectAccessible(page);
    await value('HEIGHT n/a').getByRole('button', { name: 'Undo' }).click();
    await expect(corrections).toHaveCount(2);
    await page.getByRole('banner').getByRole('button', { name: 'Undo' }).click();
    await expect(corrections).toHaveCount(3);
    await view.getByRole('button', { name: 'Undo HEIGHT: n/a to empty' }).click();
    await expect(corrections).toHaveCount(2);
  });

  await test.step('the nearest valid value replaces a slip for good', async () => {
    await chooseRule('LAND');
    await view.getByRole('button', { name: 'Use Germany' }).click();
    await view.getByRole('checkbox', { name: 'Always replace this value' }).check();
    await view.getByRole('button', { name: 'Always replace' }).click();
    await expect(corrections.first()).toHaveText(/COUNTRY always/);
  });

  await test.step('one of two identical rows is not fixed, and the steward is told why', async () => {
    await chooseRule('UK_ID');
    await view.getByRole('radio', { name: 'By row' }).check();
    await view.getByRole('button', { name: 'change ID in row 9' }).click();
    for (const key of ['8', 'Enter']) await page.keyboard.press(key);
    await expect(page.getByText('Row 9 cannot be told apart')).toBeVisible();
    await expect(corrections).toHaveCount(3);
  });

  await test.step('checking again changes no target', async () => {
    await view.getByRole('button', { name: 'Check again' }).click();
    await expect(view).toContainText('3 errors, 3 rows rejected');
    await view.getByRole('button', { name: 'Back to flow' }).press('Enter');
    await expect(results(page).getByRole('button', { name: 'Fix errors' })).toBeFocused();
    expect((await downloadTable(page, 'Target')).map(({ ID }) => ID)).toEqual(['6']);
  });

  await test.step('in a later file, a fix finds its own row and no other', async () => {
    const later = staffFile(['9,Ida,Sales,1750,France', '8,Hal,Sales,150,Germny', '1,Ann,Legal,1750,Germany']);
    await dropFile(page, later, page.locator('[data-source-node]').first());
    await expect(gridRows(page)).toHaveCount(3);
    await runFlow(page);
    await results(page).getByRole('tab', { name: 'Changes' }).click();
    await expect(gridRows(page)).toHaveText(['3COUNTRYGermnyGermany', '4HEIGHT1750175']);
    const file = await downloaded(page, () => results(page).getByRole('button', { name: 'Download CSV' }).click());
    expect([file.name, file.bytes.toString()]).toEqual([
      'CHANGES_FIX.csv',
      expect.stringContaining('4,HEIGHT,1750,175'),
    ]);
  });

  await test.step('saving says that the flow quotes data, and can leave that out', async () => {
    const saved = async (answer) => {
      await chooseFromFlowMenu(page, 'Save as a file');
      return (await downloaded(page, () => page.getByRole('button', { name: answer }).click())).bytes.toString();
    };
    expect(await saved('Save with the values')).toContain('Germny');
    expect(await saved('Leave them out')).not.toMatch(/Germny|1750/);
  });

  await test.step('the inspector lists the fixes, and removes one', async () => {
    await page.getByRole('main').getByText('4 corrections').first().click();
    await inspector(page).getByText('Which rows').last().click();
    await expect(inspector(page)).toContainText('ID is 2');
    await expectAccessible(page);
    await inspector(page).getByRole('button', { name: 'Remove COUNTRY: Germny to Germany' }).click();
    await expect(inspector(page)).toContainText('They change 1 cell of this file.');
  });
});

test('typed values reach the run without Enter, and an appended file is loaded anew with them', async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  const [source, , tall, land, target] = STAFF_FLOW.nodes;
  const nodes = [source, { ...tall, from: 'staff' }, land, { ...target, mode: 'append' }];
  const lines = ['1,Ann,HR,1750,France', '2,Bo,HR,1800,France', '3,Cy,HR,1900,France', '4,Di,HR,170,France'];
  await openFlow(page, { ...STAFF_FLOW, nodes }, [staffFile([...lines, '5,Ed,HR,160,Frnce', '6,Flo,HR,150,Spain'])]);
  await openFixErrors(page);
  const [view, dialog] = [fixErrorsView(page), page.getByRole('dialog')];
  const corrections = view.getByRole('list', { name: 'Corrections' }).getByRole('listitem');
  const typeInCell = async (row, text) => {
    await view.getByRole('button', { name: `change HEIGHT in row ${row}` }).click({ delay: 80 });
    await view.getByRole('textbox', { name: `New HEIGHT in row ${row}` }).fill(text);
    await expect(view).toContainText('Passes this rule');
  };
  const redo = () => dialog.getByRole('button', { name: 'Undo the load and run' }).click();

  await test.step('a cell is saved when it is left or the flow is run, but not on Escape', async () => {
    await view.getByRole('radio', { name: 'By row' }).click();
    await typeInCell(4, '190');
    await page.keyboard.press('Escape');
    await typeInCell(2, '175');
    await typeInCell(3, '180');
    await runFlow(page);
    await expect(corrections).toHaveText([/1800\s+180/, /1750\s+175/]);
    await expect(view).toContainText('3 errors, 3 rows rejected');
  });

  await test.step('Fix errors offers to undo the load and run', async () => {
    await view.getByRole('textbox', { name: 'New value for HEIGHT 1900' }).fill('190');
    await expect(view).toContainText('Run 1 has appended this file already');
    await view.getByRole('button', { name: 'Load it anew with the fixes' }).click();
    await expect(dialog).toContainText('STAFF loses the 3 rows that it loaded from staff.csv.');
    await expectAccessible(page);
    await runFlow(page, redo);
    await expect(view).toContainText('2 errors, 2 rows rejected');
  });

  await test.step('a value that a search takes away is said to be unsaved', async () => {
    await view.getByRole('textbox', { name: 'New value for COUNTRY Spain' }).fill('France');
    await view.getByRole('searchbox').fill('Ed');
    await expect(page.getByText('The new value for COUNTRY Spain was not saved.')).toBeVisible();
  });

  await test.step('the question about appending again offers the undo too', async () => {
    await view.getByRole('textbox', { name: 'New value for COUNTRY Frnce' }).fill('France');
    await view.getByRole('button', { name: 'Back to flow' }).click();
    await pressRun(page);
    await expect(dialog).toContainText('undo the load of run 2 first');
    await runFlow(page, redo);
    const heights = (await downloadTable(page, 'Target')).map(({ HEIGHT }) => HEIGHT);
    expect(heights).toEqual(['175', '180', '190', '170', '160']);
    await expect(page.getByText(/(1900|Frnce) was not saved/)).toBeHidden();
  });
});
