import type { Command } from 'commander';
import { openFlow } from '../api/flow-input';
import { connectFor, withGateway } from '../api/gateway';
import type { Problem } from '../errors/sluice-error';
import { printable } from '../errors/wording';
import { Graph } from '../flow/graph';
import { flowProblems } from '../flow/problems';
import { during } from '../govern/system-parameters';
import { hostIn } from '../http/hosts';
import { isInDatabase } from '../nodes/in-database';
import { rehearse } from '../run/evaluation/calls';
import type { RunFiles } from '../run/evaluation/run-files';
import { analyse } from '../run/inspection/analyse';
import type { Job } from '../run/jobs/job';
import { printProblem } from './failure';
import { addGatewayOptions, inputOption, inputsOf, type GatewayFlags, gatewayOf, type Pairs } from './options';
import { temporaryJob } from './terminal';

async function check(flowPath: string, options: GatewayFlags & { input?: Pairs }): Promise<void> {
  options.allowHost?.forEach(hostIn);
  const input = await openFlow(flowPath, inputsOf(options.input));
  const [{ flow }, given] = [input, gatewayOf(options)];
  async function problemsOn(files: RunFiles, job: Job): Promise<Problem[]> {
    const { problems } = await analyse(flow, files, job);
    if (problems.length > 0) return problems;
    const execution = { folder: '.', flow: flow.name, session: 1, now: job.now };
    await withGateway(given, execution, (gateway) => rehearse(new Graph(flow), files, job, during(execution, gateway)));
    return [];
  }
  const problems = await temporaryJob(async (job) => {
    if (!flow.nodes.some(isInDatabase)) return problemsOn(input, job);
    const faults = flowProblems(flow);
    if (faults.length > 0) return faults;
    const { withReadDatabases } = await import('../run/databases/database-run');
    return withReadDatabases(input, connectFor(given), job, (files) => problemsOn(files, job));
  });
  for (const problem of problems) printProblem(problem);
  if (problems.length === 0) console.log(printable(`${flow.name} is ready to run.`));
  process.exitCode = problems.length === 0 ? 0 : 2;
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('list all that keeps a flow from running on its files, with no write and no call')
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
  addGatewayOptions(command);
}
