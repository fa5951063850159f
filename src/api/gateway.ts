import { appendFileSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Connect } from '../connectors/link';
import { SluiceError } from '../errors/sluice-error';
import { counted, printable } from '../errors/wording';
import { hostIn, isAmong, isLoopback } from '../http/hosts';
import type { Write } from '../http/network';
import { valueIn } from '../http/values';
import { inheritedProperties } from '../http/variables.node';
import type { Gateway, Scripts } from '../services/gateway';
import type { RunOptions } from './types';

export type GatewayOptions = Pick<RunOptions, 'parameters' | 'properties' | 'scripts' | 'allowHosts' | 'onNote'>;

const propertiesOf = (options: GatewayOptions): Record<string, string> => ({
  ...inheritedProperties(),
  ...options.properties,
});

/** The drivers are loaded when a flow first needs one. */
export const connectFor =
  (options: GatewayOptions): Connect =>
  async (...request) =>
    (await import('../connectors/connect.node')).connectWith(propertiesOf(options))(...request);

export const WRITES = 'writes.log';

function assertAllowed(url: URL, allowed: readonly string[], governUrl = ''): void {
  const hosts = [...allowed, ...(URL.canParse(governUrl) ? [new URL(governUrl).hostname] : [])];
  if (isLoopback(url) || isAmong(url, hosts)) return;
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
export async function withGateway<T>(
  options: GatewayOptions,
  run: { folder: string; session: number },
  work: (gateway: Gateway) => Promise<T>,
): Promise<T> {
  const { LocalPython } = await import('../services/python.node');
  const python = new LocalPython(options.scripts ?? '.');
  const scripts: Scripts = {
    source: (module) => scriptIn(options.scripts, module),
    ask: (request, signal) => python.ask(request, signal),
    packageRemedy: (name) => python.packageRemedy(name),
  };
  const properties = propertiesOf(options);
  const log = join(run.folder, WRITES);
  let writes = 0;
  try {
    return await work({
      scripts,
      properties,
      parameters: options.parameters ?? {},
      send: async (request, signal) => (await import('../http/send.node')).send(request, signal),
      assertAllowed: (url) =>
        assertAllowed(url, (options.allowHosts ?? []).map(hostIn), valueIn(properties, 'governUrl')),
      onWrite(write): void {
        writes++;
        appendFileSync(log, lineOf(write, run.session));
      },
    });
  } finally {
    if (writes > 0) options.onNote?.(`${log} lists the ${counted(writes, 'write')} sent to Govern.`);
    python.close();
  }
}
