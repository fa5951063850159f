import { type Command, Option } from 'commander';
import { openFlow } from '../api/flow-input';
import type { SqlDialect } from '../database/pieces';
import { inputOption, inputsOf, type Pairs } from './options';
import { temporaryJob } from './terminal';

async function printScript(
  flowPath: string,
  { dialect, input }: { dialect: SqlDialect; input?: Pairs },
): Promise<void> {
  const { flow, ...files } = await openFlow(flowPath, inputsOf(input));
  const { scriptOf } = await import('../run/portable/script');
  const { text } = await temporaryJob((job) => scriptOf(flow, files, dialect, job));
  process.stdout.write(text);
}

export function addSql(program: Command): void {
  program
    .command('sql')
    .description('print a flow as a script that creates its targets and error tables')
    .argument('<flow>', 'the flow file')
    .addOption(
      new Option('--dialect <name>', 'the database to write for').choices(['duckdb', 'spark']).default('duckdb'),
    )
    .addOption(inputOption())
    .addHelpText(
      'after',
      `
Examples:
  sluice sql people.flow.json > people.sql
  sluice sql people.flow.json --dialect spark > people.sql`,
    )
    .action(printScript);
}
