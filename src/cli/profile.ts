import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_MAX_CELLS } from '../profile/types';
import { pairsOption, propertyOption } from './options';
import type { ProfileFlags } from './profile-files';

export const maxCellsOption = (): Option =>
  new Option('--max-cells <count>', 'refuse a table with more cells').default(DEFAULT_MAX_CELLS).argParser((text) => {
    if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It needs a whole number above 0, in digits only.');
    return Number(text);
  });

export function addProfile(program: Command): void {
  program
    .command('profile')
    .description('measure what is in some files or tables, and write profile.html and profile.json')
    .argument('[files...]', 'the files, or folders of them; with --connection, tables')
    .option('--out <dir>', 'the folder to write to')
    .addOption(pairsOption('--relationship <child.column=parent.column>', 'also measure this relationship'))
    .addOption(
      new Option('--connection <name>', "the property that holds a database's address").conflicts('wherescape'),
    )
    .addOption(propertyOption())
    .addOption(maxCellsOption())
    .option('--wherescape', "work as WhereScape 3D's profiling script: read its variables, and print the JSON")
    .addHelpText(
      'after',
      `
Examples:
  sluice profile people.csv --out results
  sluice profile exports --out results --relationship orders.buyer=customers.id
  sluice profile --connection sales customers orders --out results`,
    )
    .action(async (paths: string[], options: ProfileFlags) =>
      (await import('./profile-files')).profile(paths, options),
    );
}
