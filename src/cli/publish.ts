import type { Command } from 'commander';
import { publishFlowFile } from '../api/run';
import { printable } from '../errors/wording';
import { publicationLines } from './closing-table';
import { printProblem } from './failure';
import { addGatewayOptions, assertFolder, type GatewayFlags, gatewayOf } from './options';
import { note, onTerminal } from './terminal';

async function publish(flowPath: string, flags: GatewayFlags & { out: string }): Promise<void> {
  assertFolder(flags.out);
  const { summary, problems } = await onTerminal((terminal) =>
    publishFlowFile(flowPath, { out: flags.out, ...gatewayOf(flags), onNote: note, ...terminal }),
  );
  console.log(printable(publicationLines(summary).join('\n')));
  const failures = problems.filter(({ node = '' }) => Object.hasOwn(summary.published ?? {}, node));
  for (const problem of failures) printProblem(problem);
  process.exitCode = failures.length > 0 ? 1 : 0;
}

export function addPublish(program: Command): void {
  const command = program
    .command('publish')
    .description("send Govern the results that the flow's last run could not; nothing is loaded again")
    .argument('<flow>', 'the flow file')
    .requiredOption('--out <dir>', 'the folder that the run wrote to')
    .addHelpText(
      'after',
      `
Examples:
  sluice publish people.flow.json --out results`,
    )
    .action(publish);
  addGatewayOptions(command);
}
