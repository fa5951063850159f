import type { Command } from 'commander';
import { SluiceError } from '../errors/sluice-error';
import { printable } from '../errors/wording';
import { Project } from '../workspace/project/project.node';
import { addOperatorOptions, type OperatorFlags, operatorOf } from './operator';
import { onTerminal } from './terminal';

async function scheduled(folder: string, flowId: string, flags: OperatorFlags): Promise<void> {
  const project = Project.find(folder);
  if (!project)
    throw new SluiceError({
      cause: `${folder} is no project.`,
      remedy: 'Name the folder that was served with --project.',
    });
  const { runInWords, Scheduler } = await import('../project/schedules/scheduler');
  const runs = await onTerminal(({ signal = new AbortController().signal }) =>
    new Scheduler(project, operatorOf(flags), signal).runOnce(flowId),
  );
  console.log(printable(runs.map(runInWords).join('\n') || 'Nothing new had come.'));
  process.exitCode = runs.some(({ status }) => status === 'error') ? 1 : 0;
}

export function addScheduled(program: Command): void {
  const command = program
    .command('scheduled')
    .description("do now what a flow's schedule does, for cron or a task scheduler")
    .argument('<project>', 'the project folder')
    .argument('<flow>', "the name of the flow's folder in it")
    .addHelpText(
      'after',
      `
Examples:
  sluice scheduled /shared/quality people-3f2a9c1e

Exit status: 0 loaded, or nothing new; 1 stopped, failed or not delivered; 2 refused.`,
    )
    .action(scheduled);
  addOperatorOptions(command);
}
