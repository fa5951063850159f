import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { expect, test } from '@playwright/test';
import { Hono } from 'hono';
import { rowAccount, runFlow } from './steps/results';

test('the built app works under a sub-path of a plain host, and asks no other host for anything', async ({
  page,
  context,
}) => {
  const base = '/tools/sluice';
  const files = serveStatic({ root: 'dist/app', rewriteRequestPath: (path) => path.slice(base.length) });
  const server = serve({ fetch: new Hono().get(`${base}/*`, files).fetch, hostname: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const home = `http://127.0.0.1:${server.address().port}${base}/`;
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
    server.close();
  }
});
