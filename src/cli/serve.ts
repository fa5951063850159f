import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';

const DEFAULT_PORT = 9803;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It needs a number up to 65535.');
  return Number(text);
}

async function serve({ port }: { port: number }): Promise<void> {
  const { startServer } = await import('../server/server');
  const address = await startServer(fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url)), port);
  console.log(`Sluice is at ${address}\nPress Ctrl-C to stop.`);
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the app to this computer')
    .option('--port <number>', 'the port; 0 picks a free one', parsePort, DEFAULT_PORT)
    .action(serve);
}
