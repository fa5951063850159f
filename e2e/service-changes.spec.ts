import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { openFlow, savedFlow } from './steps/app';
import { chain } from './steps/inspector';
import { pressRun, results, runFlow } from './steps/results';
import { goTo, press, printout, storedText, test, uploadScript } from './steps/services';

const KEY = 'tiger-lily-42';
const CODES = { name: 'people.csv', content: 'ID,Code\n1,AB\n2,cd\n3,e?\n' };
const STEP = { name: 'CODES', kind: 'dq-service', service: 'raise_code', inputs: { in_code: 'Code' } };
const named = (...names: string[]) => names.map((name) => ({ name }));

const definitionAt = (location: string) => ({
  name: 'raise_code',
  location,
  inputColumns: named('in_code'),
  outputColumns: named('out_code', 'tag_value', 'tag_category'),
  parameters: named('api_key', 'region'),
});

async function register(page: Page, definition: object) {
  await goTo(page, 'Services');
  await press(page, 'Register a service');
  await page.getByRole('radio', { name: 'JSON' }).first().check();
  await page.getByLabel('JSON definition').fill(JSON.stringify(definition));
  await press(page, 'Register');
  await expect(page.getByRole('heading', { name: 'raise_code' })).toBeVisible();
}

async function secondTab(page: Page, entry: string) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole('button', { name: entry }).click();
  return other;
}

test("a service's address and key come from properties, and the key is stored nowhere", async ({ page, service }) => {
  const { origin, host } = new URL(service.url);
  const step = { ...STEP, parameters: { api_key: '${licence}', region: '${region}' } };
  await openFlow(page, { ...chain([step]), services: [definitionAt('${base}/codes')] }, [CODES]);
  await goTo(page, 'Environment');
  await press(page, 'Add a property');
  await page.getByRole('dialog').getByLabel('Name').fill('base');
  await page.getByLabel('Value', { exact: true }).fill(origin);
  await press(page, 'Add');
  await goTo(page, 'Flows');
  await pressRun(page);
  const question = page.getByRole('dialog');
  await expect(question).toContainText(`with \${base}, \${licence} and \${region}, to ${host}`);
  await expect(question.getByLabel('licence')).toHaveAttribute('type', 'password');
  await question.getByLabel('licence').fill(KEY);
  await question.getByLabel('region').fill('north');
  service.behaviour = 'quoting';
  await runFlow(page, () => press(page, 'Allow and run'));
  expect(service.requests.at(-1)?.url).toBe(`/codes?api_key=${KEY}&region=north`);
  await expect(results(page)).toContainText('/codes?api_key=[hidden]');
  expect((await storedText(page)) + JSON.stringify(await savedFlow(page))).not.toContain(KEY);

  await goTo(page, 'Environment');
  await page.getByLabel('Value of base').fill(origin.replace('127.0.0.1', 'localhost'));
  await goTo(page, 'Flows');
  await pressRun(page);
  await expect(question).toContainText('to localhost');
  await expect(question.getByLabel('licence')).toHaveValue('');
});

test('Run names the properties that a script would be given', async ({ page }) => {
  const step = { ...STEP, parameters: { api_key: '${licence}' } };
  await openFlow(page, { ...chain([step]), services: [definitionAt('idq/custom/codes/idq_raise')] }, [CODES]);
  await goTo(page, 'Services');
  await uploadScript(page, 'codes.py', 'def idq_raise(text, params): pass');
  await expect(page.getByRole('heading', { name: 'codes.py' })).toBeVisible();
  await pressRun(page);
  await expect(printout(page, 'Run the script codes.py, with ${licence}')).toBeVisible();
});

test('a test with one row asks for the key in a location, and does not show it', async ({ page, service }) => {
  await openFlow(page, chain([]), [CODES]);
  await register(page, definitionAt(`${service.url}?key=\${dqKey}`));
  await page.getByLabel('in_code').fill('xy');
  await page.getByLabel('dqKey').fill(KEY);
  await press(page, 'Test');
  await expect(printout(page, 'Reply')).toContainText('XY,RAISED');
  await expect(printout(page, 'Request')).toContainText('/codes?key=${dqKey}');
  expect(service.requests.at(-1)?.url).toBe(`/codes?key=${KEY}`);
  expect(await storedText(page)).not.toContain(KEY);
});

test("a flow says that the registry's service has changed, and takes it on request", async ({ page, service }) => {
  test.slow();
  const definition = { ...definitionAt(service.url), id: 'first' };
  await openFlow(page, { ...chain([STEP]), services: [{ batchSize: null, ...definition }] }, [CODES]);
  await register(page, definition);
  await goTo(page, 'Flows');
  await expect(page.getByText('Not run yet').first()).toBeVisible();
  const banner = page.getByRole('region', { name: 'Another version of raise_code' });
  await expect(banner).toHaveCount(0);

  await goTo(page, 'Services');
  const other = await secondTab(page, 'raise_code');
  for (const tab of [page, other]) await press(tab, 'Edit');
  await page.getByLabel('Location').fill(`${service.url}2`);
  await press(page, 'Save');
  await expect(page.getByText(`${service.url}2`)).toBeVisible();
  await press(other, 'Save');
  await expect(other.getByText('Another tab changed raise_code')).toBeVisible();
  await goTo(page, 'Flows');
  await expect(banner).toContainText("The registry's version differs in its location.");
  await expectAccessible(page);
  await press(page, 'Not now');
  await expect(banner).toHaveCount(0);

  await press(other, 'Cancel');
  await press(other, 'Edit');
  await other.getByLabel('Name', { exact: true }).first().fill('shout');
  await press(other, 'Save');
  await expect(banner).toContainText("The registry's version, shout, differs in its name and location.");
  await press(page, 'Update the copy');
  await expect(banner).toHaveCount(0);
  const { nodes, services } = await savedFlow(page);
  expect([nodes[1], services]).toMatchObject([
    { service: 'shout', inputs: STEP.inputs },
    [{ name: 'shout', location: `${service.url}2` }],
  ]);
});

test('two tabs on one script follow each other, and ask when both have changed it', async ({ page }) => {
  test.slow();
  const code = (tab: Page) => tab.locator('.monaco-editor .view-lines');
  async function append(tab: Page, text: string) {
    await code(tab).click();
    await tab.keyboard.press('ControlOrMeta+End');
    await tab.keyboard.insertText(text);
  }
  /** A write of which no tab is told, as when two cross. */
  const saveUnnoticed = (source: string) =>
    page.evaluate(async (text) => {
      const opening = indexedDB.open('sluice');
      await new Promise((opened) => (opening.onsuccess = opened));
      const writing = opening.result.transaction('scripts', 'readwrite');
      writing.objectStore('scripts').put({ module: 'codes', source: text });
      await new Promise((written) => (writing.oncomplete = written));
    }, source);

  await openFlow(page, chain([]), [CODES]);
  await goTo(page, 'Services');
  await uploadScript(page, 'codes.py', '#start');
  await expect(code(page)).toHaveText('#start');
  const other = await secondTab(page, 'codes.py');
  await append(page, '-one');
  await expect(code(other)).toHaveText('#start-one');
  await append(other, '-two');
  await expect(code(page)).toHaveText('#start-one-two');

  await saveUnnoticed('#theirs');
  await append(page, '-mine');
  await expect(page.getByText('Another tab changed codes.py at the same time')).toBeVisible();
  expect(await storedText(page)).toContain('#theirs');
  await press(page, 'Keep mine');
  await expect(code(other)).toHaveText('#start-one-two-mine');

  await saveUnnoticed('#theirs');
  await append(page, '-more');
  await press(page, "Take the other tab's");
  await expect(code(page)).toHaveText('#theirs');
  await expect(page.getByText('Saved as you type')).toBeVisible();
});

test('built-in services in a row each show the rows that they reject', async ({ page }) => {
  const content = 'A,B,C\nx,x,x\nx,x,c@x.org\nx,b@x.org,c@x.org\na@x.org,b@x.org,c@x.org\n';
  const steps = ['A', 'B', 'C'].map((name) => ({
    ...STEP,
    name,
    service: 'cleanse_email',
    inputs: { in_email: name },
  }));
  await openFlow(page, chain(steps), [{ name: 'people.csv', content }]);
  await expect(page.locator('[data-count]', { hasText: 'rejected' })).toHaveText([
    '3 rejected',
    '2 rejected',
    '1 rejected',
  ]);
});
