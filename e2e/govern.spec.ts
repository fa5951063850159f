import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { openFlow, openWelcome, savedFlow } from './steps/app';
import { node, selectNode } from './steps/canvas';
import { connect, type Govern, KEY, openWithToken, pick, SECRET, test, TYPES } from './steps/govern';
import { chain, inspector } from './steps/inspector';
import { downloaded, downloadTable, pressRun, results, runFlow } from './steps/results';
import { goTo, press, printout, storedText } from './steps/services';
import { recordCounts } from './steps/storage';

const call = (keys = {}) => ({ name: 'GOVERN', kind: 'govern-call', ...keys });
const dialog = (page: Page) => page.getByRole('dialog');
const tab = (page: Page, name: string) => dialog(page).getByRole('tab', { name }).click();

async function allowAndRun(page: Page) {
  await pressRun(page);
  await press(page, 'Allow and run');
}

async function typeCredentials(page: Page) {
  await page.getByLabel('governApiKey').fill(KEY);
  await page.getByLabel('governApiSecret').fill(SECRET);
  await page.keyboard.press('Enter');
}

test('the assets of a type that a Business Steward owns are built, tried and run by the relay', async ({
  page,
  govern,
}) => {
  await openWithToken(page);
  await openFlow(page, chain([call()]), [TYPES]);
  await connect(page, govern);
  await press(page, 'Test');
  await expect(page.getByText('Connected. It lists 1 asset type.')).toBeVisible();
  await press(page, 'Add a property');
  await dialog(page).getByLabel('Name').fill('dqPassword');
  await dialog(page).getByLabel('Value', { exact: true }).fill('fern-and-moss');
  await press(page, 'Add');
  await expect(page.getByLabel('Value of dqPassword')).toHaveValue('fern-and-moss');
  await expect(page.getByRole('button', { name: 'Add a property' })).toBeFocused();
  await expectAccessible(page);

  await goTo(page, 'Flows');
  await selectNode(page, 'GOVERN');
  await press(page, 'Set up the call');
  await press(page, 'Build Call');
  await page.getByLabel('Search endpoints').fill('assets of a type');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'List the assets of a type' }).click();
  await page.getByLabel('Value of assetTypeUid').pressSequentially('${ui');
  await expect(page.getByRole('option')).toHaveText(['uid Field of the row']);
  await page.keyboard.press('Enter');
  await press(page, 'Add');
  await page.getByRole('menuitem', { name: '_ownedBy' }).click();
  await page
    .getByRole('row', { name: /_ownedBy/ })
    .getByRole('button', { name: "Pick from Govern's list" })
    .click();
  await pick(page, 'Owner', 'Business Stewards');
  expect(govern.requests).toHaveLength(3);
  await press(page, 'Try with the first row');
  await expect(printout(page, 'Request')).toContainText('/assets/terms?_ownedBy=group-1');
  await expect(printout(page, 'Request')).toContainText('authorization: [hidden]');
  await expectAccessible(page);

  await tab(page, 'Response');
  await page.getByLabel('Status Field Name').fill('Status');
  await page.getByLabel('Transform Response').check();
  await page.getByRole('button', { name: 'Term 1,' }).click();
  await expect(dialog(page)).toContainText('The sample gives 7 rows');
  await expectAccessible(page);
  await tab(page, 'Output');
  await page.getByRole('checkbox', { name: 'ID', exact: true }).uncheck();
  await press(page, 'Close');

  govern.requests = [];
  await runFlow(page, allowAndRun);
  await expect(node(page, 'GOVERN')).toContainText(/\d calls/);
  const terms = [1, 3, 5, 7, 9, 11, 13].map((n) => ({ uid: 'terms', Status: '200', Name: `Term ${n}` }));
  expect(await downloadTable(page, 'Target')).toEqual(terms);
  expect(govern.requests.filter(({ url }) => url.pathname.endsWith('terms'))).toHaveLength(3);
  const errors = JSON.stringify(await downloadTable(page, 'Errors'));
  expect(errors).toContain('Nothing here for [hidden]');

  const flow = JSON.stringify(await savedFlow(page));
  await page.getByRole('link', { name: 'Runs' }).click();
  await press(page, 'Download report');
  const report = await downloaded(page, () => page.getByRole('menuitem').first().click());
  expect(report.bytes.toString()).toContain('Nothing here for');
  const kept = [errors, flow, report.bytes.toString(), await storedText(page)].join();
  expect(kept).toContain('dqPassword');
  for (const secret of [KEY, SECRET, 'fern-and-moss']) expect(kept).not.toContain(secret);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(process.env.SLUICE_TEST_TOKEN);
});

test('writes are asked about, and a failed run lists those that were made', async ({ page, govern }) => {
  await openWithToken(page);
  const parameters = [{ in: 'body', value: '{ "Value": "${batch} ${ID}" }' }];
  await openFlow(page, chain([call({ method: 'POST', path: '/api/v2/tags', parameters })]), [TYPES]);
  await selectNode(page, 'GOVERN');
  await press(page, 'Edit the call');
  await page.getByLabel('Override Environment Govern URL').check();
  await page.getByLabel('Govern Instance URL').fill(govern.url);
  await press(page, 'Govern Authorization Values');
  await page.getByLabel('API Key').fill(KEY);
  const secret = page.getByLabel('API Secret', { exact: true });
  await secret.pressSequentially(SECRET);
  await expect(secret).toHaveAttribute('type', 'password');
  await page.getByLabel('Show API Secret').check();
  await expect(secret).toHaveAttribute('type', 'text');
  await press(page, 'Close');

  await press(page, 'Try with the first row');
  await expect(dialog(page)).toContainText('This writes to Govern');
  await page.getByLabel('batch', { exact: true }).fill('trial');
  await expectAccessible(page);
  expect(govern.requests).toEqual([]);
  await press(page, 'Send');
  await expect(printout(page, 'Reply')).toContainText('Success');
  await press(page, 'Close');

  govern.writesAllowed = 1;
  await pressRun(page);
  await page.getByLabel('batch', { exact: true }).fill('March');
  await runFlow(page, () => press(page, 'Allow and run'));
  expect(govern.requests.map(({ body }) => JSON.parse(body).Value)).toEqual(['trial 1', 'March 1', 'March 2']);
  await press(page, 'See the 2 writes sent to Govern');
  await expect(dialog(page).getByRole('row')).toHaveText([/Result/, /Row 2.*Made/, /Row 3.*Failed.*403/]);
  await expectAccessible(page);
  await press(page, 'Close');
  const kept = JSON.stringify(await savedFlow(page)) + (await storedText(page));
  expect(kept).toContain('${GOVERN_apiSecret}');
  for (const part of [KEY, SECRET.slice(0, 8)]) expect(kept).not.toContain(part);
});

test("a ready call publishes the rules that were picked from Govern's list", async ({ page, govern }) => {
  await openWithToken(page);
  const rules = ['ID', 'uid'].map((column) => ({ name: `NN_${column}`, kind: 'not-null', columns: [column] }));
  await openFlow(page, chain([...rules, call()]), [TYPES]);
  await connect(page, govern);
  await goTo(page, 'Flows');
  await selectNode(page, 'GOVERN');
  await inspector(page).getByRole('button', { name: 'Publish rule results' }).click();
  await press(page, "Pick from Govern's list");
  await pick(page, 'Asset type of the rules', 'Business Term');
  await pick(page, 'Rule for NN_uid', 'Term 12');
  await runFlow(page, allowAndRun);
  await expect(node(page, 'PUBLISH')).toContainText('1 published');
  await expect(inspector(page)).toContainText('Skipped by the last run');
  expect(JSON.parse(govern.requests.at(-1)!.body)).toMatchObject([
    { OwningAssetUid: 'term-12', PassCount: 2, FailCount: 1 },
  ]);
  await expectAccessible(page);

  govern.writesAllowed = 0;
  await runFlow(page);
  await expect(results(page)).toContainText('Loaded, but not published.');
  await expect(node(page, 'OUT')).toContainText('2 loaded');
  await press(page, 'Edit the call');
  await press(page, 'Build Call');
  await press(page, 'Refresh from the instance');
  await typeCredentials(page);
  await expect(printout(page, 'Endpoints').getByRole('button')).toHaveText([/Own glossary/]);
});

test("a foreign key looks in a list from Govern, and Run's question takes the connection", async ({ page, govern }) => {
  await openWithToken(page);
  const terms = { name: 'people.csv', content: 'Term\nTerm 1\nTerm 15\nTerm 14\n' };
  await openFlow(page, chain([{ name: 'FK', kind: 'foreign-key' }]), [terms]);
  await selectNode(page, 'FK');
  await press(page, 'Use a list of assets from Govern');
  await expect(page.getByRole('button', { name: 'Edit the call' })).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.getByLabel('governUrl').fill(govern.url);
  await typeCredentials(page);
  await expect(page.getByRole('combobox', { name: 'Asset type' })).toBeFocused();
  await page.keyboard.type('Business');
  await page.keyboard.press('Enter');
  await selectNode(page, 'FK');
  await pick(page, 'Columns', 'Term');
  await runFlow(page, allowAndRun);
  await expect(node(page, 'GOVERN_ASSETS')).toContainText('14 rows');
  expect(await downloadTable(page, 'Target')).toEqual([{ Term: 'Term 1' }, { Term: 'Term 14' }]);
  await expectAccessible(page);
  const kept = await storedText(page);
  for (const secret of [KEY, SECRET]) expect(kept).not.toContain(secret);
});

test('a call is built by keyboard, counts as it runs, and lists its writes after Cancel', async ({ page, govern }) => {
  await openWithToken(page);
  await openFlow(page, chain([call()]), [TYPES]);
  await goTo(page, 'Environment');
  await press(page, 'Test');
  await expect(page.getByText('Fill in Govern Instance URL, API Key and API Secret.')).toBeVisible();
  await connect(page, govern);
  await goTo(page, 'Flows');
  await selectNode(page, 'GOVERN');
  await press(page, 'Set up the call');
  await press(page, 'Build Call');
  await page.keyboard.type('post tags');
  await page.keyboard.press('Enter');
  await page.getByLabel('Value of the body').fill('{ "Value": "${ID}" }');
  await page.keyboard.press('Escape');

  govern.answersLeft = 1;
  await allowAndRun(page);
  await expect(node(page, 'GOVERN')).toContainText('1 of 3 calls');
  await expect.poll(() => govern.requests).toHaveLength(2);
  await runFlow(page, () => page.getByRole('banner').getByRole('button', { name: 'Cancel' }).click());
  await press(page, 'See the 2 writes sent to Govern');
  await expect(dialog(page).getByRole('row')).toHaveText([/Result/, /Row 2.*Made/, /Row 3.*no reply came/]);
  expect(govern.requests).toHaveLength(2);
});

const TAG = call({ method: 'POST', path: '/api/v2/tags', parameters: [{ in: 'body', value: '{}' }] });

/** Leaves a run waiting for the reply to its second write. */
async function runUntilSecondWrite(page: Page, govern: Govern, flow: object) {
  await openWithToken(page);
  await openFlow(page, flow, [TYPES]);
  await connect(page, govern);
  await goTo(page, 'Flows');
  govern.answersLeft = 1;
  await allowAndRun(page);
  await expect.poll(() => govern.requests).toHaveLength(2);
}

test('a tab that crashes in a run leaves its writes on record, and the next run follows', async ({ page, govern }) => {
  await runUntilSecondWrite(page, govern, chain([TAG]));
  const other = await page.context().newPage();
  await openWithToken(other);
  await other.goto(page.url());
  await expect(other.getByLabel('Run status')).toHaveText('Not run yet');
  expect(await recordCounts(other)).toMatchObject({ journal: 2 });

  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
  await expect(results(other)).toContainText('no target changed. The run was cut short');
  await expect(results(other)).toContainText('No steps were recorded');
  await press(other, 'See the 2 writes sent to Govern');
  await expect(dialog(other).getByRole('row')).toHaveText([/Result/, /Row 2.*Made/, /Row 3.*no reply came/]);
  await press(other, 'Close');

  govern.answersLeft = Infinity;
  await connect(other, govern);
  await goTo(other, 'Flows');
  await runFlow(other);
  await expect(node(other, 'OUT')).toContainText('3 loaded');
  expect(await recordCounts(other)).toMatchObject({ journal: 0 });
  await other.getByRole('link', { name: 'Runs' }).click();
  await expect(other.getByRole('table', { name: 'Runs' }).getByRole('row')).toHaveCount(3);
});

test('a reload while results are published keeps the load, and lists what was sent', async ({ page, govern }) => {
  const flow = chain(['ID', 'uid'].map((column) => ({ name: `NN_${column}`, kind: 'not-null', columns: [column] })));
  await runUntilSecondWrite(page, govern, { ...flow, nodes: [...flow.nodes, { ...TAG, from: 'OUT' }] });
  await page.reload();
  await expect(results(page)).toContainText('Loaded, but 1 of 2 published. The run was cut short');
  expect(await downloadTable(page, 'Target')).toHaveLength(2);
  await press(page, 'See the 2 writes sent to Govern');
  await expect(dialog(page).getByRole('row')).toHaveText([/Result/, /NN_ID.*Made/, /NN_uid.*no reply came/]);

  await press(page, 'Close');
  govern.answersLeft = Infinity;
  await press(page, 'Send the rest');
  await typeCredentials(page);
  await expect(node(page, 'GOVERN')).toContainText('2 published');
  expect(govern.requests).toHaveLength(3);
});

test('a secret that Govern refuses is asked for again, and none follows the address', async ({ page, govern }) => {
  const flow = chain(['ID', 'uid'].map((column) => ({ name: `NN_${column}`, kind: 'not-null', columns: [column] })));
  await openWithToken(page);
  await openFlow(page, { ...flow, nodes: [...flow.nodes, { ...TAG, from: 'OUT' }] }, [TYPES]);
  await connect(page, govern);
  await page.getByLabel('Govern Instance URL').fill('http://127.0.0.1:1');
  await expect(page.getByLabel('API Key')).toHaveValue('');
  await expect(page.getByLabel('API Secret', { exact: true })).toHaveValue('');
  await connect(page, govern);
  await page.getByLabel('API Secret', { exact: true }).fill('mistyped');
  await goTo(page, 'Flows');
  await runFlow(page, allowAndRun);
  govern.writesAllowed = 1;
  await press(page, 'Send the rest');
  await expect(dialog(page)).toContainText('Sending the rest needs some values');
  await expect(dialog(page).getByRole('button')).toHaveText(['Cancel', 'Send']);
  await typeCredentials(page);
  await expect(results(page)).toContainText('Loaded, but 1 of 2 published.');
  await expect(node(page, 'GOVERN')).toContainText('1 of 2 published');
  govern.writesAllowed = Infinity;
  await press(page, 'Send the rest');
  await expect(page.getByText('All results are published.')).toBeVisible();
  await expect(page.getByLabel('Run status')).toContainText('Ran at');
  expect(govern.requests).toHaveLength(4);
});

test('a key that is written out in a flow is not saved with it', async ({ page, govern }) => {
  await openFlow(page, chain([call({ path: '/a', url: govern.url, apiKey: KEY, apiSecret: SECRET })]), [TYPES]);
  expect(await storedText(page)).toContain('${GOVERN_apiKey}');
  expect(await storedText(page)).not.toContain(KEY);
});

test('with no server the sample runs on the stand-in, and a refused call says what to do', async ({ page, govern }) => {
  await openWelcome(page);
  await page.getByRole('button', { name: 'Stewards and Govern' }).click();
  await expect(node(page, 'ASSETS')).toContainText('Not run yet');
  await runFlow(page);
  await expect(node(page, 'ASSETS')).toContainText('55 calls');
  await expect(node(page, 'STEWARDS_OK')).toContainText('52 loaded');
  await expect(node(page, 'PUBLISH')).toContainText('2 published');
  await selectNode(page, 'ASSETS');
  await expect(inspector(page)).toContainText('A stand-in for Data360 Govern');
  await press(page, 'Edit the call');
  await tab(page, 'Proxy');
  await page.getByRole('radio', { name: 'Digest' }).check();
  await expect(dialog(page)).toContainText(/cannot choose a proxy.*sluice serve/);
  await expectAccessible(page);
  await press(page, 'Close');

  await connect(page, govern);
  await press(page, 'Test');
  await expect(page.getByText(/cross-origin refusal.*sluice serve/)).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Govern Instance URL')).toHaveValue(govern.url);
  await expect(page.getByLabel('API Secret', { exact: true })).toHaveValue('');
});

test('a call with no input loads a target', async ({ page, govern }) => {
  await openWithToken(page);
  const list = call({ path: '/api/v2/assets/terms', transform: { rows: '$.items[*]', fields: { Name: '$.Name' } } });
  await openFlow(page, {
    version: 1,
    name: 'Terms',
    nodes: [list, { name: 'OUT', kind: 'target', from: 'GOVERN', mode: 'append' }],
  });
  await connect(page, govern);
  await goTo(page, 'Flows');
  await runFlow(page, allowAndRun);
  await runFlow(page);
  expect(await downloadTable(page, 'Target')).toHaveLength(28);
});
