import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import type { TestProject } from '../src/testing/served-project';
import { expectAccessible } from './steps/accessible';
import {
  chooseFromFlowMenu,
  dropFile,
  expectSaved,
  openBlankFlow,
  openFlow,
  openSample,
  openWelcome,
  savedFlow,
  saveState,
} from './steps/app';
import { inBothStores, test } from './steps/project';
import { downloadTable, results, runFlow } from './steps/results';
import { plantWorkspace, recordCounts, stallSaves } from './steps/storage';

const fruit = (content: string, name = 'fruit.csv') => ({ name, content: `ID,NAME\n${content}\n` });
const FLOW = {
  version: 1,
  name: 'Fruit',
  nodes: [
    { name: 'fruit', kind: 'source', file: 'data/fruit.csv' },
    { name: 'NN_ID', kind: 'not-null', from: 'fruit', columns: ['ID'] },
    { name: 'FRUIT', kind: 'target', from: 'NN_ID' },
  ],
};

const flowMenu = (page: Page) => page.getByRole('button', { name: 'Flow menu' });
const recent = (page: Page) => page.getByRole('region', { name: 'Recent flows' });
const missingFiles = (page: Page) => page.getByRole('region', { name: 'Missing files' });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function rename(page: Page, name: string) {
  await chooseFromFlowMenu(page, 'Rename');
  await page.getByRole('textbox', { name: 'Flow name' }).fill(name);
  await page.keyboard.press('Enter');
  await expect(flowMenu(page)).toHaveText(name);
  await expect(flowMenu(page)).toBeFocused();
}

async function loadedNames(page: Page) {
  await runFlow(page);
  return (await downloadTable(page, 'Target')).map((row) => row.NAME);
}

/** How many flows, and files of theirs, the store has. */
async function held(page: Page, project?: TestProject) {
  if (!project) return recordCounts(page);
  const flows = await project.call<{ id: string }[]>('listFlows');
  const files = await Promise.all(flows.map(({ id }) => project.call<string[]>('fileNames', id)));
  return { flows: flows.length, files: files.flat().length };
}

/** Holds the saves of all tabs back, and then lets them through in order. */
async function stall(page: Page, project?: TestProject) {
  if (!project) return stallSaves(page);
  let resume = () => {};
  let turn = new Promise<unknown>((resolve) => (resume = () => resolve(undefined)));
  await page.context().route('**/saveFlow*', (route) => {
    turn = turn.then(async () => route.fulfill({ response: await route.fetch() }));
  });
  return async () => resume();
}

inBothStores(() => {
  test('a sample and its edits survive a reload and a crashed tab', async ({ page, context }) => {
    await openSample(page);
    await rename(page, 'Staff');
    await expectSaved(page);
    await page.reload();
    await expect(flowMenu(page)).toHaveText('Staff');
    await runFlow(page);

    const crashed = page.waitForEvent('crash');
    (await context.newCDPSession(page)).send('Page.crash').catch(() => {});
    await crashed;
    const next = await context.newPage();
    await openWelcome(next);
    await expect(recent(next).getByRole('listitem')).toHaveText(/Staff.*people\.txt.*182 loaded.*18 rejected/);
    await expectAccessible(next);
    await recent(next).getByRole('link', { name: 'Staff' }).click();
    expect(await downloadTable(next, 'Target')).toHaveLength(182);
    await expect(missingFiles(next)).toBeHidden();
  });

  test('a saved flow opens again and asks for its file, and a later version is refused', async ({ page, project }) => {
    await openFlow(page, FLOW, [fruit('1,Apple')]);
    await expect(missingFiles(page)).toBeHidden();
    const saved = await savedFlow(page);
    expect(saved).toEqual(FLOW);

    await dropFile(page, { name: 'later.json', content: JSON.stringify({ ...saved, version: 2 }) });
    await expect(page.getByRole('alert').filter({ hasText: 'later.json is a flow of version 2' })).toBeVisible();
    expect(await held(page, project)).toMatchObject({ flows: 1, files: 1 });

    const chooser = page.waitForEvent('filechooser');
    await chooseFromFlowMenu(page, 'Open a flow or a contract');
    const buffer = Buffer.from(JSON.stringify(saved));
    await (await chooser).setFiles({ name: 'Fruit.flow.json', mimeType: 'application/json', buffer });
    await expect(missingFiles(page)).toContainText('data/fruit.csv');
    await dropFile(page, fruit('2,Pear\n,Plum', 'Fruit.csv'));
    await expect(missingFiles(page)).toBeHidden();
    expect(await loadedNames(page)).toEqual(['Pear']);
    expect(await savedFlow(page)).toEqual(FLOW);
  });

  test("next month's file keeps the rules, undo brings the last back, and unused files are freed", async ({
    page,
    project,
  }) => {
    await openFlow(page, FLOW, [fruit('1,Apple\n,Fig')]);
    const source = page.locator('[data-source-node="fruit"]').first();
    await dropFile(page, fruit('2,Pear\n,Fig'), source);
    await expect(results(page)).toContainText('Pear');
    await dropFile(page, fruit('3,Plum\n,Fig', 'march.csv'), source);
    await expect(results(page)).toContainText('Plum');
    expect(await loadedNames(page)).toEqual(['Plum']);

    await page.keyboard.press('ControlOrMeta+z');
    expect(await loadedNames(page)).toEqual(['Pear']);
    await press(page, 'Undo');
    expect(await loadedNames(page)).toEqual(['Apple']);
    await page.keyboard.press('ControlOrMeta+Shift+z');
    await expectSaved(page);
    expect(await held(page, project)).toMatchObject({ files: 2 });

    await page.reload();
    // A project waits a day, since a colleague may have the flow open.
    await expect.poll(() => held(page, project)).toMatchObject({ files: project ? 2 : 1 });
    expect(await loadedNames(page)).toEqual(['Pear']);
  });

  test('pasted cells become a flow, which can be duplicated, deleted and restored', async ({
    page,
    context,
    project,
  }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await openWelcome(page);
    await page.evaluate(() =>
      navigator.clipboard.writeText('ID\tNAME\n1\tSample, Ada\n2\t"Two\nlines"\n3\t"Big" Jim\n'),
    );
    await page.keyboard.press('ControlOrMeta+v');
    await expect(results(page).getByRole('gridcell', { name: 'Sample, Ada' })).toBeVisible();
    await expect(results(page).getByRole('gridcell', { name: '"Big" Jim' })).toBeVisible();

    await chooseFromFlowMenu(page, 'Duplicate');
    await expect(flowMenu(page)).toHaveText('Pasted cells copy');
    await expect(missingFiles(page)).toBeHidden();
    await chooseFromFlowMenu(page, 'Delete');
    await expect(recent(page).getByRole('link')).toHaveText(['Pasted cells']);
    await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Undo' }).click();
    await expect(recent(page).getByRole('link')).toHaveText(['Pasted cells copy', 'Pasted cells']);
    expect(await held(page, project)).toMatchObject({ flows: 2, files: 2 });
  });

  test('two tabs follow each other, and both versions outlive a conflict', async ({ page, context, project }) => {
    await openFlow(page, FLOW, [fruit('1,Apple')]);
    const other = await context.newPage();
    await other.goto(page.url());
    await rename(other, 'Shared');
    await expect(flowMenu(page)).toHaveText('Shared');

    const resume = await stall(page, project);
    await rename(page, 'First');
    await rename(other, 'Second');
    await resume();
    await expect(flowMenu(other)).toHaveText('Second (my changes)');
    await expect(other.getByRole('alert').filter({ hasText: 'changed this flow at the same time' })).toBeVisible();
    await expect(flowMenu(page)).toHaveText('First');
    await openWelcome(page);
    await expect(recent(page).getByRole('link')).toHaveText(['Second (my changes)', 'First']);
    expect(await loadedNames(other)).toEqual(['Apple']);
  });
});

test('a full disk is reported, and loses nothing', async ({ page, context, baseURL }) => {
  const browser = await context.newCDPSession(page);
  const origin = new URL(baseURL ?? '').origin;
  await openWelcome(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await press(page, 'Blank flow');
  await dropFile(page, fruit('1,Apple'));
  await expect(page.locator('[data-source-node="fruit"]').first()).toBeVisible();
  await rename(page, 'Precious');
  await expect(saveState(page)).toHaveText('Not saved');
  const banner = page.getByRole('alert').filter({ hasText: 'Precious is not saved' });
  await expect(banner).toContainText('disk is full');
  expect(await savedFlow(page)).toMatchObject({ name: 'Precious', nodes: [{ file: 'fruit.csv' }] });

  await openWelcome(page);
  await banner.getByRole('button', { name: 'Open it' }).click();
  await browser.send('Storage.overrideQuotaForOrigin', { origin });
  await banner.getByRole('button', { name: 'Try again' }).click();
  await expectSaved(page);
  await page.reload();
  await expect(flowMenu(page)).toHaveText('Precious');
  await page.locator('[data-source-node="fruit"]').first().click();
  await expect(results(page)).toContainText('Apple');
});

test('a workspace of version 1 opens whole, and a flow deleted for good leaves nothing', async ({ page }) => {
  await plantWorkspace(page, JSON.parse(readFileSync('e2e/fixtures/workspace-v1.json', 'utf8')));
  await openWelcome(page);
  await expect(recent(page).getByRole('listitem')).toHaveText(/Fruit.*fruit\.csv.*1 loaded.*1 rejected/);
  // The fixture's second flow was deleted long ago.
  await expect.poll(() => recordCounts(page)).toMatchObject({ flows: 1, files: 1 });
  await recent(page).getByRole('link', { name: 'Fruit' }).click();
  expect(await downloadTable(page, 'Errors')).toMatchObject([{ NAME: 'Fig', ODI_CONS_NAME: 'NN_ID' }]);
  expect(await downloadTable(page, 'Target')).toEqual([{ ID: '1', NAME: 'Apple' }]);
  expect(await loadedNames(page)).toEqual(['Apple']);

  await chooseFromFlowMenu(page, 'Delete');
  await page.getByText('Recently deleted').click();
  await press(page, 'Delete for good');
  await expect.poll(async () => Object.entries(await recordCounts(page)).filter(([, count]) => count > 0)).toEqual([]);
});

test('the theme and the height of the results are remembered', async ({ page }) => {
  await openBlankFlow(page);
  const edge = page.getByRole('separator', { name: 'Height of the results' });
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(700, 474);
  await page.mouse.up();
  await edge.press('ArrowUp');
  await press(page, 'Theme');
  await page.getByRole('menuitem', { name: 'Dark' }).click();
  await page.reload();
  await expect(edge).toHaveAttribute('aria-valuenow', '55');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
});
