// Throwaway servers on loopback, from Debian's postgresql and mariadb-server.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const PASSWORD = 'open sesame#1';

export type System = 'postgres' | 'mysql';

/** Plain data, so that it reaches the tests' own processes. */
export interface Server {
  system: System;
  port: number;
  folder: string;
}

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  listener.close();
  return port;
}

/** Runs statements as the administrator, and gives rows of text. Names are in double quotes on both servers. */
function query({ system, port, folder }: Server, database: string, statements: string): string[][] {
  const [program, ...args] =
    system === 'postgres'
      ? [
          'psql',
          `--host=${folder}`,
          `--port=${port}`,
          '--username=postgres',
          '-qAtX',
          '--field-separator=\t',
          '--pset=null=NULL',
          '--set=ON_ERROR_STOP=1',
        ]
      : [
          'mariadb',
          '--no-defaults',
          `--socket=${folder}/socket`,
          '--user=root',
          '--batch',
          '--raw',
          '--skip-column-names',
          '--default-character-set=utf8mb4',
          "--init-command=SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES', time_zone = '+00:00'",
        ];
  const text = execFileSync(program, [...args, database], {
    input: statements,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 30,
  });
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split('\t'));
}

const adminDatabase = ({ system }: Server): string => system;

export const addressOf = ({ system, port }: Server, database: string, user = 'steward', password = PASSWORD): string =>
  `${system}://${user}:${encodeURIComponent(password)}@127.0.0.1:${port}/${database}`;

/** Neither server runs as root. */
function accountFor(name: string): { uid?: number; gid?: number } {
  const id = (flag: string): number => Number(execFileSync('id', [flag, name]));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

function launch({ system, port, folder }: Server): ChildProcess {
  const options = { ...accountFor(system), cwd: folder, stdio: 'ignore' } as const;
  if (options.uid && options.gid) chownSync(folder, options.uid, options.gid);
  // The certificate is its own authority, and is for the name localhost alone.
  const subject = ['-subj', '/CN=Sluice test', '-addext', 'subjectAltName=DNS:localhost'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', 'key.pem', '-out', 'cert.pem', ...subject],
    options,
  );
  const [data, cert, key] = ['data', 'cert.pem', 'key.pem'].map((name) => join(folder, name));
  if (system === 'mysql') {
    const own = ['--no-defaults', `--datadir=${data}`];
    execFileSync('mariadb-install-db', [...own, '--skip-test-db', '--auth-root-authentication-method=normal'], options);
    const network = [
      `--port=${port}`,
      '--bind-address=127.0.0.1',
      `--socket=${folder}/socket`,
      `--ssl-cert=${cert}`,
      `--ssl-key=${key}`,
    ];
    return spawn('/usr/sbin/mariadbd', [...own, ...network, '--character-set-server=utf8mb4'], options);
  }
  const programs = `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`;
  execFileSync(
    `${programs}/initdb`,
    [
      `--pgdata=${data}`,
      '--encoding=UTF8',
      '--username=postgres',
      '--auth-local=trust',
      '--auth-host=scram-sha-256',
      '--no-sync',
    ],
    options,
  );
  const settings = [
    `port=${port}`,
    'listen_addresses=127.0.0.1',
    `unix_socket_directories=${folder}`,
    'ssl=on',
    `ssl_cert_file=${cert}`,
    `ssl_key_file=${key}`,
  ];
  return spawn(`${programs}/postgres`, ['-D', `${data}`, ...settings.map((setting) => `--${setting}`)], options);
}

/** `steward` may do anything, and `guest` only what a test grants. */
const USERS = {
  postgres: `CREATE USER steward SUPERUSER PASSWORD '${PASSWORD}'; CREATE USER guest PASSWORD '${PASSWORD}';`,
  mysql: `CREATE USER steward IDENTIFIED BY '${PASSWORD}', guest IDENTIFIED BY '${PASSWORD}'; GRANT ALL ON *.* TO steward;`,
};

export async function startServer(system: System): Promise<{ server: Server; stop: () => Promise<void> }> {
  const server = { system, port: await freePort(), folder: mkdtempSync(join(tmpdir(), `sluice-${system}-`)) };
  const child = launch(server);
  const ended = once(child, 'exit');
  async function stop(): Promise<void> {
    child.kill(system === 'postgres' ? 'SIGQUIT' : 'SIGKILL');
    await ended;
    rmSync(server.folder, { recursive: true, force: true });
  }
  for (let tries = 300; ; tries--) {
    try {
      query(server, adminDatabase(server), USERS[system]);
      return { server, stop };
    } catch (error) {
      if (tries === 0 || child.exitCode !== null) throw await stop().then(() => error);
      await sleep(200);
    }
  }
}

/** A new database with what `statements` make. */
export function newDatabase(
  server: Server,
  statements = '',
): { name: string; address: string; rows: (statements: string) => string[][] } {
  const name = `test_${crypto.randomUUID().slice(0, 8)}`;
  query(server, adminDatabase(server), `CREATE DATABASE ${name}`);
  query(server, name, statements);
  return { name, address: addressOf(server, name), rows: (more) => query(server, name, more) };
}
