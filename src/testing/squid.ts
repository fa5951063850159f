import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { ProxySettings } from '../http/network';
import { commandFolder } from './command';

const SQUID = '/usr/sbin/squid';
const OPENSSL = '/usr/bin/openssl';
const PASSWORD = 'p@ss word';

/** These helpers need Debian's squid and openssl packages. */
export const hasSquid = [SQUID, OPENSSL].every((path) => existsSync(path));

const AUTHENTICATION = {
  none: () => 'http_access allow local',
  basic: (users: string) =>
    `auth_param basic program /usr/lib/squid/basic_ncsa_auth ${users}.basic\nacl known proxy_auth REQUIRED\nhttp_access allow local known`,
  digest: (users: string) =>
    `auth_param digest program /usr/lib/squid/digest_file_auth ${users}.digest\nauth_param digest realm Sluice\nacl known proxy_auth REQUIRED\nhttp_access allow local known`,
};

async function listening(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listening(server);
  server.close();
  return port;
}

/** Squid on loopback, which passes requests on to loopback only. `rules` come before its others. */
export async function squid(authentication: ProxySettings['authentication'], rules = ''): Promise<ProxySettings> {
  const { path, write } = commandFolder({
    'users.basic': `ana:${execFileSync(OPENSSL, ['passwd', '-apr1', PASSWORD]).toString()}`,
    'users.digest': `ana:${PASSWORD}\n`,
  });
  // Started by root, squid reads its users as another user.
  chmodSync(path, 0o755);
  const port = await freePort();
  write({
    'squid.conf': `http_port 127.0.0.1:${port}\nacl local dst 127.0.0.1\n${rules}\n${AUTHENTICATION[authentication](join(path, 'users'))}\nhttp_access deny all
    shutdown_lifetime 0 seconds\npid_filename none\naccess_log none\ncache_log /dev/null\ncache deny all\npinger_enable off
    visible_hostname localhost\ndns_nameservers 127.0.0.1`,
  });
  const child = spawn(SQUID, ['-N', '-n', `sluice${port}`, '-f', join(path, 'squid.conf')], { stdio: 'ignore' });
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit');
  });
  await vi.waitFor(() => once(connect(port, '127.0.0.1').end(), 'connect'), { timeout: 40_000, interval: 100 });
  return { url: `http://127.0.0.1:${port}`, authentication, user: 'ana', password: PASSWORD };
}

/** An HTTPS server with one answer, and the file of the certificate that it signed itself. */
export async function secureServer(answer = 'secure'): Promise<{ url: string; certificate: string }> {
  const { path, read } = commandFolder({});
  const options =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem';
  execFileSync(OPENSSL, options.split(' '), { cwd: path, stdio: 'ignore' });
  const server = createSecureServer({ key: read('key.pem'), cert: read('cert.pem') }, (_, reply) => reply.end(answer));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `https://127.0.0.1:${await listening(server)}/`, certificate: join(path, 'cert.pem') };
}
