import type { Command } from 'commander';
import { analyse } from '../run/analyse';
import { printable, printProblem } from './failure';
import { inputOption, openFlow, type Pairs } from './flow-input';
import { temporaryJob } from './native-job';

async function check(flowPath: string, options: { input?: Pairs }): Promise<void> {
  const { flow, source } = await openFlow(flowPath, options.input);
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
    .action(check);
}
