import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, mergeTests, type Page } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { chooseFromFlowMenu, dropFile, expectSaved, openFlow, saveState } from './steps/app';
import { paletteEntry, selectNode } from './steps/canvas';
import { chain, fillField, pickColumns } from './steps/inspector';
import { test as withProject } from './steps/project';
import { openFixErrors, fixErrorsView, STAFF_FLOW, staffFile } from './steps/fixing';
import { downloadTable, pressRun, results, runFlow } from './steps/results';
import { press, test as withService } from './steps/services';

const test = mergeTests(withProject, withService);
const VIEW = { viewport: { width: 1280, height: 720 } };
test.use(VIEW);

const recent = (page: Page) => page.getByRole('region', { name: 'Recent flows' });

test('a flow is designed and scheduled, and a second browser fixes the errors of its run', async ({
  page,
  browser,
  served,
  service,
}) => {
  test.slow();
  await served.start();
  await page.goto(served.address);
  await expect(page.getByText(`Your work is kept in ${served.path}`)).toBeVisible();
  await dropFile(page, { name: 'staff-2027-01.csv', content: 'ID,HEIGHT\n1,180\n2,205\n' });
  await expect(results(page)).toContainText('205');
  await paletteEntry(page, 'Range').click();
  await pickColumns(page, 'Column', 'HEIGHT');
  await fillField(page, 'At most', '200');
  await runFlow(page);

  await chooseFromFlowMenu(page, 'Schedule');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Files named')).toHaveValue('staff*.csv');
  const folder = await dialog.getByLabel('Folder', { exact: true }).inputValue();
  await dialog.getByLabel('once unchanged for').fill('1');
  await dialog.getByLabel('A file is due').selectOption('The first of the month');
  await dialog.getByLabel('If it fails, tell').fill(service.url);
  await press(page, 'Send a test');
  await expect(dialog).toContainText('Sent');
  expect(JSON.parse(service.requests[0].body)).toMatchObject({ flow: 'staff', status: 'test' });
  await expectAccessible(page);
  await press(page, 'Save');
  await expect(page.getByText('The schedule is saved. File due')).toBeVisible();
  await page.close();

  const other = await (await browser.newContext(VIEW)).newPage();
  await other.goto(served.address);
  await expect(recent(other).getByRole('listitem')).toHaveText(/staff.*File due.*1 loaded.*1 rejected/);
  served.write(`${folder}/staff-2027-02.csv`, 'ID,HEIGHT\n3,170\n4,1750\n5,1750\n');
  await expect(recent(other).getByRole('listitem')).toHaveText(/1 loaded.*2 rejected/);
  await recent(other).getByRole('link', { name: 'staff' }).click();
  await expect(results(other)).toContainText('1750');
  await expect(results(other)).not.toContainText('Out of date');
  await openFixErrors(other);
  const field = fixErrorsView(other).getByRole('listitem', { name: 'HEIGHT 1750', exact: true }).getByRole('textbox');
  await field.fill('175');
  await expect(fixErrorsView(other)).toContainText('Passes this rule');
  await field.press('Enter');
  await expect(fixErrorsView(other).getByRole('list', { name: 'Corrections' })).toContainText('175');
  await runFlow(other, () => other.keyboard.press('Control+Enter'));
  await expect(other.getByText('The schedule still runs version 1')).toBeVisible();
  const out = join('results', folder.split('/')[1]);
  const { targets, session } = JSON.parse(served.read(join(out, 'summary.json')));
  expect([session, Object.values(targets)]).toMatchObject([
    3,
    [{ passed: 3, rejected: 0, errors: { new: 0, open: 0 } }],
  ]);
  expect(readdirSync(join(served.path, out))).toEqual(expect.arrayContaining(['report.html', 'history']));
});

test("the browser's flows move into the project, and a bookmark and an edit outlast a restart", async ({
  page,
  served,
}) => {
  test.slow();
  await served.start();
  await page.goto(served.origin);
  await dropFile(page, { name: 'flow.json', content: JSON.stringify(STAFF_FLOW) });
  await expectSaved(page);
  await dropFile(page, staffFile());
  await runFlow(page);
  await expect(saveState(page)).toHaveText('Saved in this browser');

  await page.goto(served.address);
  await expect(page.getByText('This browser still holds 1 flow')).toBeVisible();
  await press(page, 'Move to the project');
  await expect(page.getByText('Moved Staff.')).toBeVisible();
  await expect(page.getByText('This browser still holds')).toBeHidden();
  await recent(page).getByRole('link', { name: 'Staff' }).click();
  expect(await downloadTable(page, 'Target')).toHaveLength(1);

  await served.kill();
  await expect(page.getByText('cannot be reached')).toBeVisible();
  await chooseFromFlowMenu(page, 'Rename');
  await page.getByRole('textbox', { name: 'Flow name' }).fill('Crew');
  await page.keyboard.press('Enter');
  await expect(saveState(page)).toHaveText('Not saved');
  await served.start();
  await expect(saveState(page)).toHaveText('Saved in this project');
  const [bookmark, next] = [page.url(), await page.context().newPage()];
  await page.close();
  await next.goto(bookmark);
  await expect(next.getByRole('button', { name: 'Flow menu' })).toHaveText('Crew');
  await runFlow(next);
  expect((await served.call('listRuns', '', 9)).runs).toMatchObject([{ session: 2 }, { session: 1 }]);
});

test.describe(() => {
  test.use({ store: 'project' });
  test("consent outlasts the user's own edit, and not a colleague's", async ({ page, served, service }) => {
    const named = (...names: string[]) => names.map((name) => ({ name }));
    const columns = { inputColumns: named('in_code'), outputColumns: named('out_code', 'tag_value', 'tag_category') };
    const step = { name: 'CODES', kind: 'dq-service', service: 'codes', inputs: { in_code: 'CODE' } };
    const flow = {
      ...chain([{ name: 'LOW', kind: 'range', column: 'PAY', max: 9 }, step]),
      services: [{ name: 'codes', location: service.url, ...columns }],
    };
    await openFlow(page, flow, [{ name: 'people.csv', content: 'CODE,PAY\nab,7\n' }]);
    await pressRun(page);
    await runFlow(page, () => press(page, 'Allow and run'));
    await selectNode(page, 'LOW');
    await fillField(page, 'At most', '8');
    await expectSaved(page);
    await page.reload();
    await runFlow(page);

    const [calls, path] = [service.requests.length, `flows/${page.url().split('/').at(-1)}/flow.json`];
    served.write(path, served.read(path).replace('"in_code": "CODE"', '"in_code": "PAY"'));
    await page.reload();
    await pressRun(page);
    await expect(page.getByRole('dialog')).toContainText('Allow this flow');
    expect(service.requests).toHaveLength(calls);
  });
});
