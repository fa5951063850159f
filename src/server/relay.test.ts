import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { basicToken } from '../http/secrets';
import { ownServer, recordingHost } from '../testing/own-server';
import { standIn } from './api';

const SECRETS = {
  governApiKey: 'key-0123456789',
  governApiSecret: 'secret-0123456789',
  dqUser: 'steward',
  dqPassword: 'pä:ss$&word',
};
const GOVERN = { authorization: `${standIn('governApiKey')};${standIn('governApiSecret')}` };
const BASIC = { authorization: `Basic ${basicToken(standIn('dqUser'), standIn('dqPassword'))}` };
const proxyAt = ({ url }, password = 'typed') => ({ url, authentication: 'basic', user: 'me', password });
const bodyOf = ({ body }) => new Response(body);

async function relayOf(options) {
  const { client } = await ownServer(options);
  return (url, more, signal) => client.send({ method: 'GET', url, headers: {}, ...more }, signal);
}

test('a request goes out as given, and its reply comes back byte for byte', async () => {
  const bytes = Buffer.from([0x7a, 0x6f, 0xeb]);
  const headers = { 'retry-after': '3', 'content-type': 'text/csv; charset=latin1', 'set-cookie': 'a=b' };
  const host = await recordingHost((response) => response.writeHead(429, headers).end(bytes));
  const reply = await (
    await relayOf()
  )(`${host.url}/a?b=c`, { method: 'POST', headers: { authorization: 'own' }, body: 'zoë' });
  expect(host.seen).toMatchObject([{ method: 'POST', url: '/a?b=c', headers: { authorization: 'own' }, body: 'zoë' }]);
  expect([reply.status, ...reply.headers.keys()]).toEqual([429, 'content-type', 'retry-after']);
  expect(Buffer.from(await bodyOf(reply).arrayBuffer())).toEqual(bytes);
});

test('a redirect is not followed', async () => {
  const elsewhere = await recordingHost();
  const host = await recordingHost((response) => response.writeHead(307, { location: elsewhere.url }).end());
  expect(await (await relayOf())(host.url)).toMatchObject({ status: 307 });
  expect(elsewhere.seen).toEqual([]);
});

test('a lost connection is no refusal, so that the engine may try again', async () => {
  const host = await recordingHost((response) => response.destroy());
  await expect((await relayOf())(host.url)).rejects.toMatchObject({ code: 'UND_ERR_SOCKET' });
});

test('cancelling ends the call that the server made', async () => {
  const waiting = [];
  const host = await recordingHost((response) => waiting.push(once(response, 'close')));
  const cancel = new AbortController();
  const reply = (await relayOf())(host.url, {}, cancel.signal);
  await vi.waitFor(() => expect(waiting).toHaveLength(1), 20_000);
  cancel.abort();
  await expect(reply).rejects.toThrow('aborted');
  await waiting[0];
});

test('only http(s), the usual methods and plain headers are relayed', async () => {
  const [host, send] = [await recordingHost(), await relayOf()];
  for (const odd of [
    { url: 'file:///nothing' },
    { method: 'TRACE' },
    { headers: { host: 'other' } },
    { headers: { accept: 'a\r\nb: c' } },
  ])
    await expect(send(host.url, odd)).rejects.toThrow('right shape');
  expect(host.seen).toEqual([]);
});

test("Govern's key and secret go into the header for governUrl, and nowhere else", async () => {
  const [govern, other] = [await recordingHost(), await recordingHost()];
  const home = `${govern.url}/govern`;
  const send = await relayOf({ properties: { ...SECRETS, governUrl: home }, allowedHosts: [govern.host, other.host] });
  const secret = standIn('governApiSecret');
  const refused = [
    { url: `${other.url}/govern`, headers: GOVERN },
    { url: `${home}ment`, headers: GOVERN },
    { url: `${home}/../other`, headers: GOVERN },
    { url: other.url, headers: { authorization: `Basic ${basicToken('me', secret)}` } },
    { headers: GOVERN, proxy: proxyAt(other) },
    { proxy: proxyAt({ url: home }, secret) },
    { url: `${home}?a=${secret}` },
    { method: 'POST', body: secret },
    { headers: { accept: secret } },
  ];
  for (const request of refused) await expect(send(home, request)).rejects.toThrow(/server.* governApi/);
  expect([govern.seen, other.seen]).toEqual([[], []]);

  await send(`${home}/api/v2/assets`, { headers: GOVERN });
  expect(govern.seen).toMatchObject([{ headers: { authorization: 'key-0123456789;secret-0123456789' } }]);
});

test('a held password goes only to hosts and proxies that the operator allowed', async () => {
  const [allowed, other] = [await recordingHost(), await recordingHost()];
  const send = await relayOf({ properties: SECRETS, allowedHosts: [allowed.host] });
  const password = standIn('dqPassword');
  for (const request of [
    { url: other.url, headers: BASIC },
    { headers: BASIC, proxy: proxyAt(other) },
    { proxy: proxyAt(other, password) },
  ])
    await expect(send(allowed.url, request)).rejects.toThrow(`--allow-host ${other.host}`);
  await expect(send(allowed.url, { headers: { authorization: standIn('toString') } })).rejects.toThrow(
    'no longer holds',
  );
  expect([allowed.seen, other.seen]).toEqual([[], []]);

  await send(allowed.url, { headers: BASIC });
  await send(`${other.url}/behind`, { proxy: proxyAt(allowed, password) });
  expect(allowed.seen).toMatchObject([
    { headers: { authorization: `Basic ${basicToken('steward', SECRETS.dqPassword)}` } },
    { url: `${other.url}/behind`, headers: { 'proxy-authorization': `Basic ${basicToken('me', SECRETS.dqPassword)}` } },
  ]);
});

test.each([200, 401])('a host that quotes credentials back with status %i does not reveal them', async (status) => {
  const host = await recordingHost((response, { headers: { authorization } }) => {
    const quoted = authorization.startsWith('Basic')
      ? Buffer.from(authorization.slice(6), 'base64').toString()
      : SECRETS.governApiSecret;
    response.writeHead(status, { 'content-type': authorization }).end(`${authorization} ${quoted}`);
  });
  const send = await relayOf({ properties: { ...SECRETS, governUrl: host.url }, allowedHosts: ['127.0.0.1'] });
  const shown = async (headers) => {
    const reply = await send(host.url, { headers });
    return [reply.headers.get('content-type'), await bodyOf(reply).text()];
  };
  expect(await shown(GOVERN)).toEqual(['[hidden]', '[hidden] [hidden]']);
  expect(await shown(BASIC)).toEqual(['Basic [hidden]', 'Basic [hidden] steward:[hidden]']);
});

test("a registered service's password is held, not listed", async () => {
  const host = await recordingHost();
  const { client, rest } = await ownServer({ allowedHosts: [host.host] });
  const added = await rest('POST', '/api/v1/service', {
    name: 'remote',
    location: host.url,
    inputColumns: [{ name: 'in_code' }],
    outputColumns: [{ name: 'tag_value' }, { name: 'tag_category' }],
    credentials: { user: 'me', password: 'open-sesame' },
  });
  const told = [added, await rest('GET', '/api/v1/service'), await client.registered(), await client.offer()];
  expect(JSON.stringify(told)).not.toContain('open-sesame');
  expect(told[2].services[0].credentials).toEqual({ user: '${remote.user}', password: '${remote.password}' });

  const authorization = `Basic ${basicToken(...told[3].properties.map(standIn))}`;
  await client.send({ method: 'POST', url: host.url, headers: { authorization } });
  expect(host.seen[0].headers.authorization).toBe(`Basic ${btoa('me:open-sesame')}`);
});
