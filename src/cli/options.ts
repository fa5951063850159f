import { InvalidArgumentError, Option } from 'commander';
import { SluiceError } from '../errors/sluice-error';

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
  pairsOption('--input <source=file>', "read this file for a source, instead of the flow's");

export function inputsOf(pairs: Pairs = []): Record<string, string> {
  const [twice] = pairs.find(([name], i) => pairs.findIndex(([other]) => other === name) < i) ?? [];
  if (twice === undefined) return Object.fromEntries(pairs);
  throw new SluiceError({ cause: `--input names "${twice}" twice.`, remedy: 'Give each source one file.' });
}
