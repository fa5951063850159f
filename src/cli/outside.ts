import { appendFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { SluiceError } from '../errors/sluice-error';
import { counted } from '../errors/wording';
import type { Write } from '../http/network';
import { valueIn } from '../http/values';
import type { Outside, Scripts } from '../services/outside';
import { printable } from './failure';
import { type Pairs, pairsOption } from './flow-input';

export const WRITES = 'writes.log';
const PROPERTY_PREFIX = 'SLUICE_PROPERTY_';
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface OutsideOptions {
  param?: Pairs;
  property?: Pairs;
  scripts?: string;
  allowHost?: Host[];
}

/** Without a port, every port is meant. */
interface Host {
  hostname: string;
  port?: string;
}

const portOf = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');

function withHost(text: string, earlier: Host[] = []): Host[] {
  const address = text.includes('://') ? text : `http://${text}`;
  if (!URL.canParse(address) || text.includes('*'))
    throw new InvalidArgumentError('It needs one host, such as dq.example.com.');
  return [...earlier, { hostname: new URL(address).hostname, port: /:(\d+)(\/|$)/.exec(text)?.[1] }];
}

export function addOutsideOptions(command: Command): Command {
  return command
    .addOption(pairsOption('--param <name=value>', 'an execution parameter, for ${name}'))
    .addOption(
      pairsOption('--property <name=value>', `an environment property; a secret is safer in ${PROPERTY_PREFIX}name`),
    )
    .option('--scripts <dir>', 'the folder of hosted Python modules')
    .option(
      '--allow-host <host>',
      "let the flow call this host or proxy; loopback and governUrl's need no leave",
      withHost,
    );
}

function propertiesOf(given: Pairs = []): Record<string, string> {
  const inherited = Object.entries(process.env).flatMap(([name, value = '']): Pairs =>
    name.startsWith(PROPERTY_PREFIX) ? [[name.slice(PROPERTY_PREFIX.length), value]] : [],
  );
  return Object.fromEntries([...inherited, ...given]);
}

function assertAllowed(url: URL, allowed: readonly Host[], governUrl = ''): void {
  const hosts: Host[] = [...allowed, ...(URL.canParse(governUrl) ? [{ hostname: new URL(governUrl).hostname }] : [])];
  const isIt = ({ hostname, port = portOf(url) }: Host): boolean => hostname === url.hostname && port === portOf(url);
  if (LOOPBACK.test(url.hostname) || hosts.some(isIt)) return;
  throw new SluiceError({
    cause: `It would send rows to ${url.host}, which has not been allowed.`,
    remedy: `If you trust that host, add --allow-host ${url.hostname}.`,
  });
}

async function scriptIn(folder: string | undefined, module: string): Promise<string> {
  const path = join(folder ?? '', `${module}.py`);
  if (folder !== undefined && (await stat(path).catch(() => undefined))?.isFile())
    return new TextDecoder().decode(await readFile(path));
  const cause = folder === undefined ? `It runs the script ${module}.py.` : `There is no script ${path}.`;
  throw new SluiceError({ cause, remedy: 'If you trust the script, name its folder with --scripts DIR.' });
}

function lineOf({ node, subject, method, path, status, failure }: Write, session: number): string {
  const ending =
    status === undefined ? 'unknown: no reply came' : failure ? `failed: it ${failure}` : `made (${status})`;
  const parts = [new Date().toISOString(), `run ${session}`, node, subject, `${method} ${path}`, ending];
  return `${parts.map((part) => printable(part).replaceAll(/\s/g, ' ')).join('\t')}\n`;
}

/** Lends `work` the network and python3. Each write is added to the folder's log at once, so that it outlives any ending. */
export async function withOutside<T>(
  options: OutsideOptions,
  run: { folder: string; session: number },
  work: (outside: Outside) => Promise<T>,
): Promise<T> {
  const { LocalPython } = await import('../services/python.node');
  const python = new LocalPython(options.scripts ?? '.');
  const scripts: Scripts = {
    source: (module) => scriptIn(options.scripts, module),
    ask: (request, signal) => python.ask(request, signal),
    packageRemedy: (name) => python.packageRemedy(name),
  };
  const properties = propertiesOf(options.property);
  const log = join(run.folder, WRITES);
  let writes = 0;
  try {
    return await work({
      scripts,
      properties,
      parameters: Object.fromEntries(options.param ?? []),
      send: async (request, signal) => (await import('../http/send.node')).send(request, signal),
      assertAllowed: (url) => assertAllowed(url, options.allowHost ?? [], valueIn(properties, 'governUrl')),
      onWrite(write): void {
        writes++;
        appendFileSync(log, lineOf(write, run.session));
      },
    });
  } finally {
    if (writes > 0) console.error(printable(`${log} lists the ${counted(writes, 'write')} sent to Govern.`));
    python.close();
  }
}
