import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import { SluiceError } from '../errors/sluice-error';
import type { Operator } from '../project/operator';
import type { ServedProject } from '../server/server';
import { addOperatorOptions, type OperatorFlags, operatorOf } from './operator';

const DEFAULT_PORT = 9803;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It needs a number up to 65535.');
  return Number(text);
}

function parseDays(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It needs a number of days, from 1 up.');
  return Number(text);
}

interface Flags extends OperatorFlags {
  port: number;
  project?: string | true;
  keepDays?: number;
}

async function projectOf({ project, keepDays }: Flags, operator: Operator): Promise<ServedProject | undefined> {
  if (project === undefined) {
    if (keepDays === undefined) return undefined;
    throw new SluiceError({ cause: '--keep-days is a setting of a project.', remedy: 'Add --project DIR.' });
  }
  const { Project } = await import('../workspace/project/project.node');
  const { servedProject } = await import('../project/served');
  return servedProject(Project.open(project === true ? join(homedir(), 'Sluice') : project, keepDays), operator);
}

async function serve(flags: Flags): Promise<void> {
  const { startServer } = await import('../server/server');
  const operator = operatorOf(flags);
  const project = await projectOf(flags, operator);
  const { address, close } = await startServer({
    ...operator,
    project,
    port: flags.port,
    appFolder: fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url)),
  });
  // A script that is still running would outlive the server.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, close);
  const kept = project ? `Your work is kept in ${project.about.path}\n` : '';
  console.log(`Sluice is at ${address}\n${kept}Keep that address to yourself. Press Ctrl-C to stop.`);
}

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description("serve the app to this computer, and make the app's calls")
    .option('--port <number>', 'the port; 0 picks a free one', parsePort, DEFAULT_PORT)
    .option('--project [dir]', 'keep the work in this folder, and not in the browser (without a name: ~/Sluice)')
    .option(
      '--keep-days <days>',
      "how long the project keeps old runs' error tables, from now on (at first 90)",
      parseDays,
    )
    .addHelpText(
      'after',
      `
Examples:
  sluice serve
  sluice serve --project /shared/quality
  sluice serve --port 8080 --allow-host dq.example.com`,
    )
    .action(serve);
  addOperatorOptions(command);
}
