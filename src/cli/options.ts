import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { GatewayOptions } from '../api/gateway';
import { SluiceError } from '../errors/sluice-error';
import { PROPERTY_PREFIX } from '../http/variables.node';

export type Pairs = [name: string, value: string][];

/** An option that takes NAME=VALUE, any number of times. */
export function pairsOption(flags: string, help: string): Option {
  return new Option(flags, help).argParser((text: string, earlier: Pairs | undefined): Pairs => {
    const at = text.indexOf('=');
    if (at < 1) throw new InvalidArgumentError('It needs a name, an equals sign and a value.');
    return [...(earlier ?? []), [text.slice(0, at), text.slice(at + 1)]];
  });
}

export const inputOption = (): Option =>
  pairsOption('--input <source=file>', "read this file for a source, instead of the flow's; repeat it for several");

export const inputsOf = (pairs: Pairs = []): Record<string, string[]> =>
  Object.fromEntries(pairs.map(([name]) => [name, pairs.flatMap(([other, path]) => (other === name ? path : []))]));

export function assertFolder(folder: string): void {
  if (!existsSync(folder))
    throw new SluiceError({
      cause: `There is no folder ${folder}.`,
      remedy: 'Name the one that a run was given as --out.',
    });
}

export interface GatewayFlags {
  param?: Pairs;
  property?: Pairs;
  scripts?: string;
  allowHost?: string[];
}

export const propertyOption = (): Option =>
  pairsOption('--property <name=value>', `an environment property; a secret is safer in ${PROPERTY_PREFIX}name`);

/** Adds the options for a flow's services and calls. */
export function addGatewayOptions(command: Command): void {
  command
    .addOption(pairsOption('--param <name=value>', 'an execution parameter, for ${name}'))
    .addOption(propertyOption())
    .option('--scripts <dir>', 'the folder of hosted Python modules')
    .option(
      '--allow-host <host>',
      "let the flow call this host or proxy; loopback and governUrl's need no leave",
      (host: string, earlier: string[] | undefined) => [...(earlier ?? []), host],
    );
}

export const gatewayOf = ({ param = [], property = [], scripts, allowHost }: GatewayFlags): GatewayOptions => ({
  parameters: Object.fromEntries(param),
  properties: Object.fromEntries(property),
  scripts,
  allowHosts: allowHost,
});
