#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { addCheck } from './check';
import { addContract } from './contract';
import { reportFailure } from './failure';
import { addProfile } from './profile';
import { addPublish } from './publish';
import { addRun } from './run';
import { addScheduled } from './scheduled';
import { addServe } from './serve';
import { addSql } from './sql';
import { addSuggest } from './suggest';
import { addUndo } from './undo';

// The SQL parser is WebAssembly that runs for a moment, so optimising it would cost more than it saves.
setFlagsFromString('--liftoff-only');

const program = new Command('sluice')
  .description('Splits the rows of a file into a target and an error table that says why each row failed.')
  .version(version)
  .addHelpText(
    'after',
    `
Examples:
  sluice serve
  sluice suggest people.csv > people.flow.json
  sluice run people.flow.json --out results`,
  )
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();
addRun(program);
addUndo(program);
addPublish(program);
addCheck(program);
addProfile(program);
addSuggest(program);
addContract(program);
addSql(program);
addServe(program);
addScheduled(program);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave once it has enough.
  if (error.code !== 'EPIPE') process.exitCode = reportFailure(error);
});

program.parseAsync().catch((error: unknown) => {
  // Commander has printed its own message, and a bad argument is a refusal.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else process.exitCode = reportFailure(error);
});
