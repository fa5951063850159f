import { afterEach, describe, expect, test, vi } from 'vitest';
import { commandFolder } from '../testing/command';
import { loopback, REPLY_HEADER, SVC, upperAt } from '../testing/gateway';
import { ownServer } from '../testing/own-server';
import { csv, flowOf, IN, OUT } from '../testing/runs';
import { freePort, hasSquid, secureServer, squid } from '../testing/squid';
import { companyProxy } from './company-proxy.node';
import { exchange } from './exchange';
import { send } from './send.node';

afterEach(() => vi.unstubAllEnvs());

function post(url, proxy) {
  const request = { method: 'POST', url, proxy, headers: { authorization: 'KEY;SECRET' }, body: '[1]' };
  return exchange(request, { seconds: 30, retried: [], isRepeatable: false }, { send }, new AbortController().signal);
}

test.runIf(hasSquid).each(['none', 'basic', 'digest'])(
  'calls go through squid with %s authentication',
  async (authentication) => {
    const [proxy, server] = [await squid(authentication), await loopback(() => ({ body: 'fine' }))];
    const { url: secure } = await secureServer();

    expect((await post(`${server.url}/a%2Fb?c=d`, proxy)).text).toBe('fine');
    const headers = { authorization: 'KEY;SECRET', via: expect.stringContaining('squid') };
    expect(server.requests).toMatchObject([{ url: '/a%2Fb?c=d', body: '[1]', headers }]);
    expect(server.requests[0].headers).not.toHaveProperty('proxy-authorization');
    await expect(post(`http://127.0.0.1:${await freePort()}/`, proxy)).rejects.toThrow(/could not or would not reach/);

    await expect(post(secure, proxy)).rejects.toThrow(/SELF_SIGNED/);
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    expect((await post(secure, proxy)).text).toBe('secure');

    for (const url of authentication === 'none' ? [] : [server.url, secure])
      await expect(post(url, { ...proxy, password: 'wrong' })).rejects.toThrow(
        /did not accept the credentials \(407\)/,
      );
    expect(server.requests).toHaveLength(1);
  },
);

const withUser = ({ url, user, password }) => url.replace('//', `//${user}:${encodeURIComponent(password)}@`);
const ways = ({ requests }) => requests.map(({ headers }) => (headers.via ? 'proxy' : 'direct'));

describe.runIf(hasSquid)("the environment's proxy", () => {
  test('takes plain calls without a tunnel, but not those to a host in NO_PROXY or with a proxy of their own', async () => {
    const proxy = await squid('basic', 'http_access deny CONNECT');
    const [server, listed] = [await loopback(() => ({ body: 'fine' })), await loopback(() => ({ body: 'near' }))];
    vi.stubEnv('HTTP_PROXY', withUser(proxy));
    vi.stubEnv('NO_PROXY', `.example.com, ${new URL(listed.url).host}`);
    expect([(await post(`${server.url}/a%2Fb?c=d`)).text, (await post(listed.url)).text]).toEqual(['fine', 'near']);
    const headers = { authorization: 'KEY;SECRET', host: new URL(server.url).host };
    expect(server.requests).toMatchObject([{ url: '/a%2Fb?c=d', body: '[1]', headers }]);
    for (const { requests } of [server, listed]) expect(requests[0].headers).not.toHaveProperty('proxy-authorization');
    vi.stubEnv('NO_PROXY', '*');
    await post(server.url);
    expect([ways(server), ways(listed)]).toEqual([['proxy', 'direct'], ['direct']]);
    await expect(post(`http://127.0.0.1:${await freePort()}`)).rejects.toThrow(/^127\S+ could not be reached \(ECONN/);

    vi.stubEnv('NO_PROXY', '');
    vi.stubEnv('HTTP_PROXY', `127.0.0.1:${await freePort()}`);
    expect((await post(server.url, proxy)).text).toBe('fine');
  });

  test('is named in each of its failures, without its password', async () => {
    const [server, { url: secure }] = [await loopback(() => ({})), await secureServer()];
    const proxy = await squid('basic', 'acl barred port 1\nhttp_access deny barred');
    const failure = (url, address) => {
      vi.stubEnv('HTTP_PROXY', address);
      return post(url).catch(({ message }) => message.replaceAll(/127\.0\.0\.1:\d+/g, 'HOST'));
    };
    const named = (rest) => expect.stringMatching(`^The proxy HOST, from HTTP_PROXY, ${rest}`);
    const [wrong, down] = [{ password: 's3cret' }, { url: `http://127.0.0.1:${await freePort()}` }];
    for (const url of [server.url, secure]) {
      const at = (port) => url.replace(/:\d+/, `:${port}`);
      const messages = [
        await failure(url, withUser({ ...proxy, ...wrong })),
        await failure(url, proxy.url),
        await failure(at(1), withUser(proxy)),
        await failure(at(await freePort()), withUser(proxy)),
        await failure(url, withUser({ ...proxy, ...down, ...wrong })),
      ];
      expect(messages).toEqual([
        named('did not accept the credentials'),
        named('did not accept the credentials'),
        named('could not or would not reach HOST .403.*NO_PROXY'),
        named('could not or would not reach HOST .503'),
        named('gave no connection to HOST .ECONNREFUSED.*NO_PROXY'),
      ]);
      expect(messages.join()).not.toMatch(/s3cret|p(@|%40)ss/);
    }
    expect(await failure(secure, withUser(proxy))).toMatch(/SELF_SIGNED.*NODE_EXTRA_CA_CERTS/);
    expect(server.requests).toEqual([]);
  });

  test.each(['a run', 'the relay'])('lets %s try again when the host drops a connection', async (sender) => {
    const server = await loopback((_, nth) => ({ drops: nth === 1, body: 'fine' }));
    const network = sender === 'a run' ? { send } : (await ownServer()).client;
    vi.stubEnv('http_proxy', (await squid('none')).url);
    const request = { method: 'POST', url: server.url, headers: {}, body: '[1]' };
    const patience = { seconds: 30, retried: [], isRepeatable: true };
    expect((await exchange(request, patience, network, new AbortController().signal)).text).toBe('fine');
    expect([ways(server), request.headers]).toEqual([['proxy', 'proxy'], {}]);
  });

  test("takes a command's rows to a secure service, by HTTPS_PROXY", async () => {
    const { url, certificate } = await secureServer(csv(REPLY_HEADER, 'A,RAISED,CLEANSED'));
    const proxy = await squid('basic');
    const flow = { ...flowOf(IN, SVC, OUT), services: [upperAt(url)] };
    const { sluice, read } = commandFolder({ 'flow.json': flow, 'in.csv': csv('code', 'a') });
    vi.stubEnv('NODE_EXTRA_CA_CERTS', certificate);
    vi.stubEnv('HTTPS_PROXY', proxy.url);
    const stderr = expect.stringMatching(/SVC: The proxy \S+, from HTTPS_PROXY, did not accept/);
    expect(await sluice('run', 'flow.json', '--out', 'out')).toMatchObject({ exit: 1, stderr });
    vi.stubEnv('HTTPS_PROXY', withUser(proxy));
    expect(await sluice('run', 'flow.json', '--out', 'out')).toMatchObject({ exit: 0, stderr: '' });
    expect(read('out/OUT.csv')).toMatch(/^code\s+A\s+$/);
  });
});

test.each([
  ['http://dq.example', { HTTPS_PROXY: 'b:2' }, undefined],
  ['http://dq.example', { http_proxy: '', HTTP_PROXY: 'a:1' }, 'http://a:1/'],
  ['https://dq.example', { HTTP_PROXY: 'a:1', HTTPS_PROXY: 'b:2', https_proxy: 'https://c' }, 'https://c/'],
  ['https://dq.example', { HTTP_PROXY: 'ana:x%23@a:1' }, 'http://ana:x%23@a:1/'],
  ['http://localhost:9803', { HTTP_PROXY: 'a:1' }, undefined],
  ['http://[::1]', { HTTP_PROXY: 'not an address' }, undefined],
])('the proxy for %s under %j is %s', (url, environment, proxy) => {
  expect(companyProxy(new URL(url), environment)?.url).toBe(proxy);
});

test.each(['socks5://ana:s3cret@a:1', 'ana:1#s3cret@a:1', 'ana:s3cret%@a:1', 'http://a/s3cret.pac'])(
  'the proxy %s is refused, without its password',
  (HTTP_PROXY) => {
    expect(() => companyProxy(new URL('http://dq.example'), { HTTP_PROXY })).toThrow(/^HTTP_PROXY is not(?!.*s3cret)/);
  },
);
