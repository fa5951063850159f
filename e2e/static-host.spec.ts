import { expect, test } from '@playwright/test';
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
