import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { Hono } from 'hono';
import { downloadTable, rowAccount, runFlow } from './steps/results';
import { staticHost } from './steps/static-host';

test.use({ serviceWorkers: 'allow' });

async function firstVisit(page: Page, home: string) {
  await page.goto(home);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function runSample(page: Page) {
  await page.getByRole('region', { name: 'Try a sample' }).getByRole('button', { name: 'People' }).click();
  await runFlow(page);
  await expect(rowAccount(page)).toContainText('loaded');
}

/** As a later build would, it gives every script another name, and marks the page. */
function deployAgain(root: string) {
  const scripts = readdirSync(join(root, 'assets')).filter((name) => name.endsWith('.js'));
  const anyScript = new RegExp(scripts.join('|').replaceAll('.', String.raw`\.`), 'g');
  for (const file of ['index.html', 'service-worker.js', ...scripts.map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(root, file), 'utf8').replaceAll(anyScript, 'later-$&');
    writeFileSync(join(root, file), text.replace('<html ', '<html data-build="later" '));
  }
  for (const name of scripts) renameSync(join(root, 'assets', name), join(root, 'assets', `later-${name}`));
}

test('after one visit the app works with its host gone, and no answer of an API is kept', async ({ page, context }) => {
  let calls = 0;
  const host = await staticHost(
    'dist/app',
    new Hono().get('/api/count', (request) => request.json(++calls)),
  );
  const count = (tab: Page) => tab.evaluate(() => fetch('api/count').then((reply) => reply.json(), String));
  try {
    await firstVisit(page, host.home);
    expect([await count(page), await count(page)]).toEqual([1, 2]);
  } finally {
    host.close();
  }
  await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
  await page.close();

  const later = await context.newPage();
  await later.goto(`${host.home}?from=bookmark`);
  await runSample(later);
  expect((await downloadTable(later, 'Errors')).length).toBeGreaterThan(0);
  expect(await count(later)).toMatch(/Failed to fetch/);
});

test('a new build comes with the next load, while an open tab goes on with its own', async ({ page, context }) => {
  const root = test.info().outputPath('app');
  cpSync('dist/app', root, { recursive: true });
  const host = await staticHost(root);
  try {
    await firstVisit(page, host.home);
    deployAgain(root);
    const second = await context.newPage();
    await second.goto(host.home);
    await expect(second.locator('html')).toHaveAttribute('data-build', 'later');
    await expect
      .poll(() => second.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state), {
        timeout: 90_000,
      })
      .toBe('installed');
    await second.close();
    await runSample(page);
  } finally {
    host.close();
  }
});
