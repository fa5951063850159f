import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commandFolder } from '../testing/command';
import { ownServer } from '../testing/own-server';
import { PATHS, tokenIn } from './api';
import { serverClient } from './client';

const CALLS = [
  ['GET', PATHS.offer],
  ['GET', PATHS.registry],
  ['POST', PATHS.relay],
  ['POST', PATHS.database],
  ['POST', `${PATHS.database}/a/read`],
  ['POST', `${PATHS.python}/a`],
  ['DELETE', `${PATHS.python}/a`],
  ['GET', '//api/v1/custom/catalog'],
  ['POST', '/api/v1/custom/module/a'],
  ['DELETE', '/api/v1/custom/module/a'],
  ['POST', '/api/v1/service/test'],
  ['POST', '/api/v1/service'],
  ['GET', '/api/v1/service'],
  ['DELETE', '/api/v1/service/a'],
];

/** Unlike fetch, this leaves the path and the headers as they are given. */
async function ask({ origin }, method, path, headers, body) {
  const sent = request(origin, { method, path, headers, agent: false });
  return (await once(sent.end(body), 'response'))[0];
}
const status = async (...args) => (await ask(...args)).resume().statusCode;

test('every call needs the token, as a Bearer header', async () => {
  const [server, other] = [await ownServer(), await ownServer()];
  const wrong = [undefined, 'Bearer ', `Bearer ${other.token}`, `Bearer ${server.token.slice(0, -1)}`, server.token];
  for (const [method, path] of CALLS)
    for (const authorization of wrong)
      expect(
        await status(server, method, `${path}?token=${server.token}`, authorization && { authorization }),
        path,
      ).toBe(401);
  await expect(serverClient(server.origin, other.token).offer()).rejects.toThrow('token is missing or wrong');
});

test('only its own names and its own pages are answered, token or not', async () => {
  const server = await ownServer();
  const { port, hostname } = new URL(server.origin);
  const authorization = `Bearer ${server.token}`;
  expect(hostname).toBe('127.0.0.1');
  for (const [method, path] of [...CALLS, ['POST', '/api/v1/auth']])
    for (const foreign of [{ host: `localhost.example:${port}` }, { origin: 'http://127.0.0.1:1' }, { origin: 'null' }])
      expect(await status(server, method, path, { authorization, ...foreign }), path).toBe(403);
  expect(await status(server, 'GET', '/', { host: 'example.com' })).toBe(403);
  const own = { authorization, host: `localhost:${port}`, origin: `http://localhost:${port}` };
  expect(await status(server, 'GET', PATHS.registry, own)).toBe(200);
});

test('it serves its own folder and nothing beside it', async () => {
  const server = await ownServer({}, { 'private.txt': 'private' });
  expect(await status(server, 'GET', '/index.html')).toBe(200);
  for (const path of [
    '/../private.txt',
    '/%2e%2e/private.txt',
    '/..%2fprivate.txt',
    '/..%5cprivate.txt',
    '//../private.txt',
  ])
    expect(await status(server, 'GET', path), path).toBeOneOf([400, 404]);
  expect(await server.rest('POST', '/api/v1/custom/module/..%2Fescape', 'def idq_a(): pass')).toMatchObject({
    code: 400,
  });
});

test('a body past its limit is refused, whether or not it says its length', async () => {
  const server = await ownServer();
  const authorization = `Bearer ${server.token}`;
  const chunked = { authorization, 'transfer-encoding': 'chunked' };
  const refusal = await json(await ask(server, 'POST', '/api/v1/custom/module/big', chunked, '#'.repeat(2_000_001)));
  expect(refusal).toMatchObject({ code: 413, message: expect.stringContaining('2 MB') });
  for (const path of [PATHS.relay, `${PATHS.python}/a`])
    expect(await status(server, 'POST', path, { authorization, 'content-length': 256_000_001 })).toBe(413);
  expect(await status(server, 'POST', '/api/v1/auth', { 'content-length': 10_001 })).toBe(413);
});

test('each session has its own python3, which ends with it', async () => {
  const { client } = await ownServer();
  const source = `import os\nseen = []\ndef idq_count(text, params):\n    seen.append(text)\n    while text == 'spin': pass\n    return f"{len(seen)} {os.getpid()}"`;
  const count = async (python, text = '', signal = new AbortController().signal) => {
    const reply = await python.ask(
      { module: 'm', source, call: { function: 'idq_count', text, parameters: {} } },
      signal,
    );
    return reply.text.split(' ').map(Number);
  };
  const [first, second] = [client.python(), client.python()];
  const [[, firstId], [again], [other, secondId]] = [await count(first), await count(first), await count(second)];
  expect([again, other]).toEqual([2, 1]);

  await first.end();
  await expect(count(second, 'spin', AbortSignal.timeout(1000))).rejects.toThrow();
  for (const id of [firstId, secondId])
    await vi.waitFor(() => expect(() => process.kill(id, 0)).toThrow('ESRCH'), 20_000);
});

test('interpreters are limited in number', async () => {
  const { client } = await ownServer();
  const load = () => client.python().ask({ module: 'm', source: '' });
  await Promise.all(Array.from({ length: 16 }, load));
  await expect(load()).rejects.toThrow('16 runs are using python3');
});

test('the command prints its token, keeps it and its properties from pages and scripts, and stops cleanly', async () => {
  vi.stubEnv('SLUICE_PROPERTY_governUrl', 'http://127.0.0.1:1/');
  vi.stubEnv('SLUICE_PROPERTY_governApiSecret', 'held-by-the-server');
  onTestFinished(() => vi.unstubAllEnvs());
  const { sluice } = commandFolder({});
  const serving = sluice('serve', '--port', '0', '--state', 'state', '--allow-host', 'https://LocalHost:1/');
  onTestFinished(() => serving.child.kill());
  const [line] = await once(serving.child.stdout, 'data');
  const { port, origin, hash } = new URL(/http:\S+/.exec(line)[0]);
  const client = serverClient(origin, tokenIn(hash));

  expect(await client.offer()).toEqual({
    python: expect.stringMatching(/^Python 3/),
    governUrl: 'http://127.0.0.1:1',
    properties: ['governApiSecret'],
    connections: [],
    allowedHosts: ['localhost:1'],
  });
  const page = await fetch(origin);
  const { printed } = await client
    .python()
    .ask({ module: 'm', source: 'import os\nprint([v for k, v in os.environ.items() if "PROPERTY" in k])' });
  expect(printed).toBe('[]\n');
  const served = `${[...page.headers].join()} ${await page.text()}`;
  expect(served).toContain('<title>Sluice');
  expect(served).not.toContain(tokenIn(hash));

  expect(await sluice('serve', '--port', port, '--state', 'state')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('is in use'),
  });
  expect(await sluice('serve', '--allow-host', '*')).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('one host'),
  });
  serving.child.kill();
  expect(await serving).toMatchObject({ exit: 0 });
});
