import { expect, test } from '@playwright/test';
import { dropFile, expectSaved, openWelcome } from './steps/app';
import { rowAccount, runFlow } from './steps/results';
import { staticHost } from './steps/static-host';

test('the built app works under a sub-path of a plain host, and asks no other host for anything', async ({
  page,
  context,
}) => {
  const { home, close } = await staticHost();
  const asked: string[] = [];
  context.on('request', (request) => asked.push(request.url()));
  try {
    await page.goto(home);
    await page.getByRole('region', { name: 'Try a sample' }).getByRole('button', { name: 'People' }).click();
    await runFlow(page);
    await expect(rowAccount(page)).toContainText('loaded');
    expect(asked.some((url) => url.endsWith('.wasm'))).toBe(true);
    expect(asked.filter((url) => url.startsWith('http') && !url.startsWith(home))).toEqual([]);
  } finally {
    close();
  }
});

test('an engine whose script does not arrive is reported, and the dropped file is not lost', async ({
  page,
  context,
}) => {
  await context.route(/\/worker-[^/]+\.js$/, (route) => route.abort());
  await openWelcome(page);
  await dropFile(page, { name: 'ids.csv', content: 'id\n7\n' });
  await expect(page.getByText(/engine did not load.*reload the page/).first()).toBeVisible();

  await context.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expectSaved(page);
  await page.reload();
  await expect(page.getByRole('gridcell', { name: '7', exact: true })).toBeVisible();
});
