import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { hostIn } from '../http/hosts';
import { inheritedProperties, PROPERTY_PREFIX } from '../http/variables.node';
import type { Operator } from '../project/operator';
import { note } from './terminal';

export interface OperatorFlags {
  state?: string;
  allowHost?: string[];
  allowFolder?: string[];
}

const each =
  (parse: (text: string) => string) =>
  (text: string, earlier: string[] = []): string[] => [...earlier, parse(text)];

/** The options that `serve` and `scheduled` share. */
export function addOperatorOptions(command: Command): void {
  command
    .option('--state <dir>', "the folder for the server's secrets and its REST registry (default: ~/.sluice)")
    .option(
      '--allow-host <host>',
      'a host or proxy that may be sent held passwords, or be called by a schedule',
      each(hostIn),
    )
    .option(
      '--allow-folder <dir>',
      'a folder outside the project that schedules may take deliveries from',
      each(resolve),
    );
}

/** Takes them out of the environment, so that no child process inherits them. */
function takeProperties(): Record<string, string> {
  const properties = Object.entries(inheritedProperties());
  for (const [name] of properties) delete process.env[PROPERTY_PREFIX + name];
  return Object.fromEntries(
    properties.map(([name, value]) => [name, name.startsWith('govern') ? value.trim() : value]),
  );
}

export const operatorOf = ({ state, allowHost = [], allowFolder = [] }: OperatorFlags): Operator => ({
  stateFolder: resolve(state ?? join(homedir(), '.sluice')),
  properties: takeProperties(),
  allowedHosts: allowHost,
  allowedFolders: allowFolder,
  onNote: note,
});
