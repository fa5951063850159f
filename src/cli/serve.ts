import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { hostIn } from '../http/hosts';
import { inheritedProperties, PROPERTY_PREFIX } from '../http/variables.node';

const DEFAULT_PORT = 9803;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It needs a number up to 65535.');
  return Number(text);
}

const withHost = (text: string, earlier: string[] = []): string[] => [...earlier, hostIn(text)];

/** Takes them out of the environment, so that no child process inherits them. */
function takeProperties(): Record<string, string> {
  const properties = Object.entries(inheritedProperties());
  for (const [name] of properties) delete process.env[PROPERTY_PREFIX + name];
  return Object.fromEntries(
    properties.map(([name, value]) => [name, name.startsWith('govern') ? value.trim() : value]),
  );
}

async function serve(options: { port: number; state?: string; allowHost?: string[] }): Promise<void> {
  const { startServer } = await import('../server/server');
  const { address, close } = await startServer({
    port: options.port,
    appFolder: fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url)),
    stateFolder: resolve(options.state ?? join(homedir(), '.sluice')),
    properties: takeProperties(),
    allowedHosts: options.allowHost ?? [],
  });
  // A script that is still running would outlive the server.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, close);
  console.log(`Sluice is at ${address}\nKeep that address to yourself. Press Ctrl-C to stop.`);
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description("serve the app to this computer, and make the app's calls")
    .option('--port <number>', 'the port; 0 picks a free one', parsePort, DEFAULT_PORT)
    .option('--state <dir>', 'the folder for what is registered by the REST API (default: ~/.sluice)')
    .option('--allow-host <host>', 'a host or proxy that may be sent the passwords that the server holds', withHost)
    .addHelpText(
      'after',
      `
Examples:
  sluice serve
  sluice serve --port 8080 --allow-host dq.example.com`,
    )
    .action(serve);
}
