import type { Command } from 'commander';
import { maxCellsOption } from './profile';

export function addSuggest(program: Command): void {
  program
    .command('suggest')
    .description('print a flow with the rules that the data in some files speaks for')
    .argument('<files...>', 'the files, or folders of them')
    .addOption(maxCellsOption())
    .addHelpText(
      'after',
      `
Example:
  sluice suggest orders.csv customers.csv > shop.flow.json
  sluice run shop.flow.json --out results`,
    )
    .action(async (paths: string[], options: { maxCells: number }) =>
      (await import('./suggest-flow')).suggest(paths, options.maxCells),
    );
}
