import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { dropFile, openFlow, openSample, savedFlow } from './steps/app';
import { node, selectNode } from './steps/canvas';
import { chain, fillField, inspector, savedNode } from './steps/inspector';
import { downloaded, downloadTable, parseCsv, pressRun, results, runFlow } from './steps/results';
import { goTo, press, printout, storedText, test, uploadScript } from './steps/services';

const PASSWORD = 'tiger-lily-42';
/** Python takes several seconds of processor time to start. */
const STARTING = { timeout: 90_000 };
const CODES = { name: 'people.csv', content: 'ID,Product code\n1,AB\n2,cd\n3,e?\n' };
const named = (...names: string[]) => names.map((name) => ({ name }));

const definitionAt = (location: string) => ({
  name: 'raise_code',
  location,
  inputColumns: named('in_code'),
  outputColumns: named('out_code', 'tag_value', 'tag_category'),
  credentials: { user: 'steward', password: PASSWORD },
});

async function pickService(page: Page, name: string) {
  await inspector(page).getByRole('combobox', { name: 'Service' }).fill(name);
  await page.getByRole('option', { name }).click();
}

async function allowAndRun(page: Page) {
  await pressRun(page);
  await press(page, 'Allow and run');
}

const merged = async (page: Page) => parseCsv((await downloaded(page, () => press(page, 'Merge & Export'))).bytes);

test('the sample cleanses addresses, and a default value becomes a rule', async ({ page }) => {
  await openSample(page, 'Newsletter contacts');
  await expect(node(page, 'DQ_EMAIL')).toContainText(/[1-9]\d* cleansed/);
  await selectNode(page, 'DQ_EMAIL');
  await expect(inspector(page).getByRole('group', { name: 'Tags' })).toContainText('@EXAMPLE.');
  await expectAccessible(page);
  const rows = await merged(page);
  expect(rows).toHaveLength(640);
  const invalid = rows.filter((row) => row['DQ_EMAIL.tag_category'] === 'INVALID');
  await expect(inspector(page).getByRole('button', { name: `${invalid.length} Invalid` })).toBeVisible();

  await fillField(page, 'default_email', 'nobody@example.com');
  await expect(inspector(page).getByRole('checkbox', { name: 'Invalid' })).not.toBeChecked();
  await press(page, 'Save as a rule');
  await page.getByRole('dialog').getByLabel('Name').fill('Email or nobody');
  await press(page, 'Save');
  await pickService(page, 'cleanse_phone');
  await pickService(page, 'Email or nobody');
  await runFlow(page);
  const loaded = await downloadTable(page, 'Target');
  expect(loaded.filter(({ EMAIL }) => EMAIL === 'nobody@example.com')).toHaveLength(invalid.length);
});

test('an external service is registered, tested, agreed to and run', async ({ page, service }) => {
  const rule = { name: 'SHORT', kind: 'pattern', column: 'Product code', pattern: 'A.' };
  await openFlow(page, chain([{ name: 'CODES', kind: 'dq-service' }, rule]), [CODES]);
  await goTo(page, 'Services');
  await press(page, 'Register a service');
  await press(page, 'Register');
  await expect(page.getByText('Sluice expects')).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'JSON' }).first().check();
  const paste = async (definition: object) => {
    await page.getByLabel('JSON definition').fill(JSON.stringify(definition));
    await press(page, 'Register');
  };
  await paste({ ...definitionAt(service.url), name: 'cleanse_email' });
  await expect(page.getByText('is built in, and cannot be replaced')).toBeVisible();
  await paste(definitionAt(service.url));

  await page.getByLabel('in_code').fill('xy');
  await press(page, 'Test');
  await expect(printout(page, 'Reply')).toContainText('XY,RAISED,CLEANSED');
  await expect(printout(page, 'Request')).toContainText('Basic [hidden]');
  await expectAccessible(page);
  const { headers } = service.requests.at(-1)!;
  expect([headers.authorization, headers.referer]).toEqual([`Basic ${btoa(`steward:${PASSWORD}`)}`, undefined]);
  for (const [behaviour, said] of [
    ['foreign', 'cross-origin refusal'],
    ['moved', 'answered with a redirect'],
  ] as const) {
    service.behaviour = behaviour;
    await press(page, 'Test');
    await expect(page.getByText(said)).toBeVisible();
  }
  expect(service.requests.map(({ url }) => url)).not.toContain('/elsewhere');
  const exported = (await downloaded(page, () => press(page, 'Export'))).bytes.toString();
  expect(JSON.parse(exported).credentials.password).toBe('${raise_code_password}');

  Object.assign(service, { behaviour: 'sound', requests: [] });
  await goTo(page, 'Flows');
  await selectNode(page, 'CODES');
  await pickService(page, 'raise_code');
  expect(await savedNode(page, 'CODES')).toMatchObject({ inputs: { in_code: 'Product code' } });
  for (const name of ['CODES', 'OUT']) await expect(node(page, name)).toContainText('Not run yet');
  await pressRun(page);
  await expect(page.getByRole('dialog')).toContainText(`sends each row's Product code`);
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
  expect(service.requests).toEqual([]);

  await runFlow(page, allowAndRun);
  await expect(node(page, 'CODES')).toContainText('1 cleansed');
  expect((await downloadTable(page, 'Errors')).map((row) => row.ODI_CONS_NAME)).toEqual(['SHORT', 'CODES']);
  expect((await merged(page)).map((row) => row['CODES.out_code'])).toEqual(['AB', 'CD', '']);

  service.behaviour = 'short';
  await runFlow(page);
  await expect(results(page)).toContainText(/2 rows.* 3/);
  const kept = (await storedText(page)) + JSON.stringify(await savedFlow(page));
  expect(kept).toContain(service.url);
  expect(kept).not.toContain(PASSWORD);
});

test("a stranger's flow keeps no password, and consent lapses with its address", async ({ page, service }) => {
  const step = { name: 'CODES', kind: 'dq-service', service: 'raise_code', inputs: { in_code: 'Product code' } };
  await openFlow(page, { ...chain([step]), services: [definitionAt(service.url)] }, [CODES]);
  await expect(node(page, 'OUT')).toContainText('Not run yet');
  expect(await storedText(page)).not.toContain(PASSWORD);
  await page.reload();
  await pressRun(page);
  await page.getByLabel('raise_code_user').fill('steward');
  await page.getByLabel('raise_code_password').fill('another');
  expect(service.requests).toEqual([]);
  await runFlow(page, () => press(page, 'Allow and run'));
  expect(service.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa('steward:another')}`);

  await goTo(page, 'Services');
  await press(page, 'Register a service');
  await page.getByRole('radio', { name: 'JSON' }).first().check();
  await page.getByLabel('JSON definition').fill(JSON.stringify(definitionAt(`${service.url}2`)));
  await press(page, 'Register');
  await goTo(page, 'Flows');
  await selectNode(page, 'CODES');
  await press(page, "Use the registry's");
  await pressRun(page);
  await expect(page.getByRole('dialog')).toContainText(`${service.url}2`);
});

test('a Python VIN cleanser is uploaded, tested, registered and run', async ({ page }) => {
  test.slow();
  const cars = { name: 'people.csv', content: 'ID,VIN\n1,1M8GDM9AXKP042788\n2,1m8gdm9ax-kp042788\n3,none\n' };
  await openFlow(page, chain([{ name: 'VINS', kind: 'dq-service' }]), [cars]);
  await goTo(page, 'Services');
  await uploadScript(page, 'vins.py', readFileSync('e2e/fixtures/vins.py', 'utf8'));
  await expect(page.locator('.sql-keyword').first()).toHaveText('import');
  await page.getByLabel('Rows, as CSV').fill('none');
  await press(page, 'Test');
  await expect(printout(page, 'Reply')).toContainText('INVALID_VIN', STARTING);
  await expect(printout(page, 'Printed')).toHaveText('Tidying');
  await expectAccessible(page);
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('Control+m');
  await page.keyboard.press('Tab');
  await expect(page.getByLabel('Rows, as CSV')).toBeFocused();
  await press(page, 'Register');
  await press(page, 'Register');
  await expect(page.getByRole('heading', { name: 'cleanse_vin' })).toBeVisible();
  await page.getByRole('region', { name: 'Python scripts' }).getByRole('button', { name: 'vins.py' }).click();
  await press(page, 'Delete');
  await expect(page.getByText('vins.py is used by cleanse_vin.')).toBeVisible();

  await goTo(page, 'Flows');
  await selectNode(page, 'VINS');
  await pickService(page, 'cleanse_vin');
  await runFlow(page, allowAndRun);
  expect((await downloadTable(page, 'Target')).map(({ VIN }) => VIN)).toEqual(Array(2).fill('1M8GDM9AXKP042788'));

  await goTo(page, 'Services');
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('while True: pass');
  await goTo(page, 'Flows');
  await expect(node(page, 'VINS')).toContainText('Out of date');
  await pressRun(page);
  await expect(printout(page, 'vins.py')).toContainText('while True: pass');
  await press(page, 'Allow and run');
  await expect(page.locator('iframe')).toHaveCount(1);
  await press(page, 'Cancel the run');
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeVisible();
  await expect(page.locator('iframe')).toHaveCount(0);
});

test("a script's mistakes are placed, and it reaches neither network nor storage", async ({ page, service }) => {
  test.slow();
  const source = `import js
def idq_divide(text, params): return 1 / 0
def idq_frame(text, params): import pandas
def idq_store(text, params): js.indexedDB.open("sluice")
def idq_call(text, params):
    request = js.XMLHttpRequest.new()
    request.open("GET", "${service.url}", False)
    request.send()
def idq_spin(text, params):
    while True: pass
`;
  await page.goto('./#/services');
  await expect(page.getByRole('heading', { name: 'Service Registry' })).toBeVisible();
  await dropFile(page, { name: 'faulty.py', content: source });
  const run = (name: string) => page.getByRole('group', { name }).getByRole('button', { name: 'Test' }).click();
  for (const [name, said] of [
    ['idq_divide', 'Line 2: ZeroDivisionError'],
    ['idq_frame', /Line 3: The package pandas is missing.*command line/],
    ['idq_store', /Line 4: .*SecurityError/],
    ['idq_call', /Line 8: .*NetworkError/],
  ] as const) {
    await run(name);
    await expect(page.getByText(said)).toBeVisible(STARTING);
  }
  expect(service.requests).toEqual([]);
  await run('idq_spin');
  await press(page, 'Cancel');
  await run('idq_divide');
  await expect(page.getByText('Line 2: ZeroDivisionError')).toBeVisible(STARTING);
});
