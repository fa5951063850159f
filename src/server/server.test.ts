import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { commandFolder } from '../testing/command';

test('serve gives the app to this computer, and nothing else', async () => {
  const { sluice } = commandFolder({});
  const { child } = sluice('serve', '--port', '0');
  onTestFinished(() => child.kill());
  const [line] = await once(child.stdout, 'data');
  const { port, href } = new URL(/http:\/\/127\.0\.0\.1:\d+/.exec(line)[0]);
  const status = async (path, headers) =>
    (await once(get({ host: '127.0.0.1', port, path, headers }), 'response'))[0].resume().statusCode;

  expect(await (await fetch(href)).text()).toContain('<title>Sluice');
  expect(await status('/../cli/sluice.js')).toBe(404);
  expect(await status('/%2e%2e/cli/sluice.js')).toBe(404);
  expect(await status('/', { host: 'example.com' })).toBe(403);
  expect(await sluice('serve', '--port', port)).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('is in use'),
  });
});
