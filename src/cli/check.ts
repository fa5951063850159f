import type { Command } from 'commander';
import { openFlow } from '../api/flow-input';
import { printable } from '../errors/wording';
import { analyse } from '../run/analyse';
import { printProblem } from './failure';
import { inputOption, inputsOf, type Pairs } from './options';
import { temporaryJob } from './terminal';

async function check(flowPath: string, options: { input?: Pairs }): Promise<void> {
  const { flow, source } = await openFlow(flowPath, inputsOf(options.input));
  const { problems } = await temporaryJob((job) => analyse(flow, { source, earlier: async () => undefined }, job));
  for (const problem of problems) printProblem(problem);
  if (problems.length === 0) console.log(printable(`${flow.name} is ready to run.`));
  process.exitCode = problems.length === 0 ? 0 : 2;
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list all that keeps a flow from running on its files, and write nothing')
    .argument('<flow>', 'the flow file')
    .addOption(inputOption())
    .addHelpText(
      'after',
      `
Examples:
  sluice check people.flow.json
  sluice check people.flow.json --input people=2027-02.csv

Exit status: 0 ready to run; 2 not.`,
    )
    .action(check);
}
