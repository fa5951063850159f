import { expect } from '@playwright/test';
import { openFlow, savedFlow } from './steps/app';
import { selectNode } from './steps/canvas';
import { connect, KEY, openWithToken, pick, SECRET, test, TYPES } from './steps/govern';
import { chain, inspector } from './steps/inspector';
import { pressRun, results, runFlow } from './steps/results';
import { goTo, press, storedText } from './steps/services';

test('a service is named after its column, offers its choices and draws stray spaces', async ({ page }) => {
  const file = { name: 'people.csv', content: 'ID,Born\n1, 03/04/2020\n' };
  await openFlow(page, chain([{ name: 'DQ', kind: 'dq-service' }]), [file]);
  await selectNode(page, 'DQ');
  await pick(page, 'Service', 'cleanse_date');
  await pick(page, 'order', 'dmy');
  await expect(inspector(page).getByRole('definition')).toHaveText(['·03/04/2020', '2020-04-03']);
  expect((await savedFlow(page)).nodes[1]).toMatchObject({ name: 'DQ_BORN', parameters: { order: 'dmy' } });
});

test('a form keeps what was typed until it is cancelled, and stores none of it', async ({ page }) => {
  await openFlow(page, chain([]), [TYPES]);
  await goTo(page, 'Services');
  await press(page, 'Register a service');
  const name = page.getByLabel('Name', { exact: true });
  await name.fill('check_code');
  await page.getByLabel('Password').fill('fern-and-moss');
  await goTo(page, 'Flows');
  await goTo(page, 'Services');
  await page.getByRole('button', { name: 'cleanse_url' }).click();
  await press(page, 'Register a service');
  await expect(name).toHaveValue('check_code');
  expect(await storedText(page)).not.toContain('fern-and-moss');
  await press(page, 'Cancel');
  await press(page, 'Register a service');
  await expect(name).toHaveValue('');
});

test('a run is out of date while the environment differs in what the flow uses', async ({ page, govern }) => {
  await openWithToken(page);
  await openFlow(page, chain([{ name: 'GOVERN', kind: 'govern-call', path: '/api/v2/assets/${kind}' }]), [TYPES]);
  await connect(page, govern);
  for (const name of ['kind', 'unused']) {
    await press(page, 'Add a property');
    await page.getByRole('dialog').getByLabel('Name').fill(name);
    await page.getByLabel('Value', { exact: true }).fill('terms');
    await press(page, 'Add');
  }
  await goTo(page, 'Flows');
  await runFlow(page, async () => {
    await pressRun(page);
    await press(page, 'Allow and run');
  });
  await page.reload();
  await goTo(page, 'Environment');
  const status = page.getByRole('status', { name: 'Run status' });
  await page.getByLabel('Value of unused').fill('other');
  for (const [label, value] of Object.entries({ 'Value of kind': 'terms', 'Govern Instance URL': govern.url })) {
    await page.getByLabel(label).fill(`${value}0`);
    await expect(status).toContainText('out of date');
    await page.getByLabel(label).fill(value);
    await expect(status).toContainText('Ran at');
  }
  await press(page, 'No account? Add the stand-in');
  await expect(status).toContainText('out of date');
  await page.getByRole('button', { name: /^Default/ }).click();
  await expect(status).toContainText('Ran at');
});

test('Run asks again for the secret of a node that failed, warns on leaving, and keeps all on Cancel', async ({
  page,
  govern,
}) => {
  await openWithToken(page);
  const own = { kind: 'govern-call', path: '/api/v2/assets/types', url: govern.url, apiKey: KEY };
  await openFlow(page, chain(['A', 'B'].map((name) => ({ ...own, name, apiSecret: `\${of${name}}` }))), [TYPES]);
  await pressRun(page);
  await page.getByLabel('ofA').fill(SECRET);
  await page.getByLabel('ofB').fill('mistyped');
  await runFlow(page, () => press(page, 'Allow and run'));
  await expect(results(page)).toContainText('401');

  Object.assign(govern, { requests: [], answersLeft: 0 });
  await pressRun(page);
  await page.getByLabel('B_apiKey').fill(KEY);
  await page.getByLabel('ofB').fill(SECRET);
  await expect(page.getByLabel('ofA')).toHaveCount(0);
  await page.keyboard.press('Enter');
  await expect.poll(() => govern.requests.length).toBeGreaterThan(0);
  const warning = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await warning).dismiss();
  await page.getByRole('banner').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('The run was cancelled').first()).toBeVisible();
  govern.answersLeft = Infinity;
  await runFlow(page);
  await expect(results(page)).toContainText('100% loaded');
});
