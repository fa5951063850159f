import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createSecureServer } from 'node:https';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loopback } from '../testing/outside';
import { exchange } from './exchange';
import { send } from './send.node';

const SQUID = '/usr/sbin/squid';
const OPENSSL = '/usr/bin/openssl';
const PASSWORD = 'p@ss word';

const AUTHENTICATION = {
  none: () => 'http_access allow local',
  basic: (users) =>
    `auth_param basic program /usr/lib/squid/basic_ncsa_auth ${users}.basic\nacl known proxy_auth REQUIRED\nhttp_access allow local known`,
  digest: (users) =>
    `auth_param digest program /usr/lib/squid/digest_file_auth ${users}.digest\nauth_param digest realm Sluice\nacl known proxy_auth REQUIRED\nhttp_access allow local known`,
};

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

async function freePort() {
  const server = createServer();
  const port = await listening(server);
  server.close();
  return port;
}

/** Squid on loopback, which passes requests on to loopback only. */
async function squid(authentication, folder) {
  const [port, users] = [await freePort(), join(folder, 'users')];
  writeFileSync(`${users}.basic`, `ana:${execFileSync(OPENSSL, ['passwd', '-apr1', PASSWORD]).toString()}`);
  writeFileSync(`${users}.digest`, `ana:${PASSWORD}\n`);
  const settings = `http_port 127.0.0.1:${port}\nacl local dst 127.0.0.1\n${AUTHENTICATION[authentication](users)}\nhttp_access deny all
    shutdown_lifetime 0 seconds\npid_filename none\naccess_log none\ncache_log /dev/null\ncache deny all\npinger_enable off\nvisible_hostname localhost\ndns_nameservers 127.0.0.1`;
  writeFileSync(join(folder, 'squid.conf'), settings);
  const child = spawn(SQUID, ['-N', '-n', `sluice${port}`, '-f', join(folder, 'squid.conf')], { stdio: 'ignore' });
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit');
  });
  const isUp = () => once(connect(port, '127.0.0.1').end(), 'connect');
  await vi.waitFor(isUp, { timeout: 40_000, interval: 100 });
  return { url: `http://127.0.0.1:${port}`, authentication, user: 'ana', password: PASSWORD };
}

async function secureServer(folder) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const options = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost'.split(' ');
  execFileSync(OPENSSL, [...options, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, reply) =>
    reply.end('secure'),
  );
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${await listening(server)}/`;
}

function post(url, proxy) {
  const request = { method: 'POST', url, proxy, headers: { authorization: 'KEY;SECRET' }, body: '[1]' };
  return exchange(request, { seconds: 30, retried: [], isRepeatable: false }, { send }, new AbortController().signal);
}

test.for(['none', 'basic', 'digest'])(
  'calls go through squid with %s authentication',
  async (authentication, { skip }) => {
    skip(![SQUID, OPENSSL].every(existsSync), "it needs Debian's squid and openssl packages");
    const folder = mkdtempSync(join(tmpdir(), 'sluice-squid-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    // Started by root, squid reads its users as another user.
    chmodSync(folder, 0o755);
    const [proxy, server, secure] = [
      await squid(authentication, folder),
      await loopback(() => ({ body: 'fine' })),
      await secureServer(folder),
    ];

    expect((await post(`${server.url}/a%2Fb?c=d`, proxy)).text).toBe('fine');
    const headers = { authorization: 'KEY;SECRET', via: expect.stringContaining('squid') };
    expect(server.requests).toMatchObject([{ url: '/a%2Fb?c=d', body: '[1]', headers }]);
    expect(server.requests[0].headers).not.toHaveProperty('proxy-authorization');
    await expect(post(`http://127.0.0.1:${await freePort()}/`, proxy)).rejects.toThrow(/could not or would not reach/);

    await expect(post(secure, proxy)).rejects.toThrow(/SELF_SIGNED/);
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await post(secure, proxy)).text).toBe('secure');

    for (const url of authentication === 'none' ? [] : [server.url, secure])
      await expect(post(url, { ...proxy, password: 'wrong' })).rejects.toThrow(
        /did not accept the credentials \(407\)/,
      );
    expect(server.requests).toHaveLength(1);
  },
);
