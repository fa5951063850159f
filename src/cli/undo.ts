import { type Command, InvalidArgumentError } from 'commander';
import { printable } from '../errors/wording';
import { WRITES_STAND } from '../run/workspace/runs';
import { undoLoad } from '../run/workspace/undo';
import { OutputFolder } from '../workspace/output-folder.node';
import { assertFolder } from './options';
import { note } from './terminal';

async function undo(folder: string, { run, takeOver }: { run?: number; takeOver?: boolean }): Promise<void> {
  assertFolder(folder);
  const { session, effects, hasWrites } = await OutputFolder.hold(folder, { onNote: note }, (held) =>
    undoLoad(held, { session: run, takeOver }),
  );
  const ending = `Run ${session} is undone. The tables in ${folder} are as they were before it.`;
  console.log(printable([...effects, ending, ...(hasWrites ? [WRITES_STAND] : [])].join('\n')));
}

function runNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It needs a run's number.");
  return Number(text);
}

export function addUndo(program: Command): void {
  program
    .command('undo')
    .description('take back the last load into a folder; there is no redo')
    .argument('<dir>', 'the folder that the run wrote to')
    .option('--run <number>', 'the load that is meant; needed where a later run was stopped or failed', runNumber)
    .option('--take-over', 'also if a target was changed after the load')
    .addHelpText(
      'after',
      `
Examples:
  sluice undo results
  sluice undo results --run 12`,
    )
    .action(undo);
}
