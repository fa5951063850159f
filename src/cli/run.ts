import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { nameIn } from '../api/flow-input';
import { runFlowFile } from '../api/run';
import { explained } from '../api/system-errors';
import type { RunOptions, RunResult } from '../api/types';
import { isCancellation, problemOf } from '../errors/sluice-error';
import { printable } from '../errors/wording';
import { FORMATS, JUNIT, REPORT, SCORECARD } from '../run/workspace/layout';
import { type Notice, noticeOf } from '../unattended/notice';
import { noticeAddress, sendNotice } from '../unattended/send-notice';
import { closingTable } from './closing-table';
import { printProblem } from './failure';
import { addGatewayOptions, inputOption, inputsOf, type GatewayFlags, gatewayOf, type Pairs } from './options';
import { note, onTerminal } from './terminal';

interface Flags
  extends
    Pick<RunOptions, 'out' | 'format' | 'examples' | 'junit' | 'memory' | 'appendAgain' | 'takeOver' | 'by' | 'why'>,
    GatewayFlags {
  input?: Pairs;
  json?: boolean;
  engine?: string;
  notify?: string;
}

async function runOnEngine(flowPath: string, engine: string, options: RunOptions): Promise<RunResult> {
  return (await import('../api/spark-run')).runOnSpark(flowPath, engine, options);
}

/** gRPC cannot close a connection that is stuck in its handshake, which would keep the command alive. */
const endSoon = (): void => void setTimeout(() => process.exit(), 1000).unref();

async function run(flowPath: string, flags: Flags): Promise<void> {
  const { input, json, engine, notify, ...alike } = flags;
  const address = notify ? noticeAddress(notify) : undefined;
  const tell = async (notice: Notice): Promise<void> =>
    address && sendNotice(notice, address).catch((error: unknown) => printProblem(problemOf(error)));
  const options: RunOptions = {
    ...alike,
    inputs: inputsOf(input),
    ...gatewayOf(flags),
    onNote: note,
  };
  const { summary, problems } = await onTerminal(async (terminal) =>
    engine === undefined
      ? runFlowFile(flowPath, { ...options, ...terminal })
      : runOnEngine(flowPath, engine, { ...options, ...terminal }),
  ).catch(async (error: unknown) => {
    if (!isCancellation(error))
      await tell(noticeOf((await nameIn(flowPath)) ?? basename(flowPath), [problemOf(explained(error))]));
    throw error;
  });
  console.log(json ? JSON.stringify(summary, null, 2) : printable(closingTable(summary, flags.out)));
  for (const problem of problems) printProblem(problem);
  process.exitCode = summary.status === 'error' ? 1 : 0;
  if (summary.status === 'error') await tell(noticeOf(summary.flow, problems, summary));
}

export function addRun(program: Command): void {
  const command = program
    .command('run')
    .description('run a flow, and write its targets and error tables')
    .argument('<flow>', 'the flow file')
    .requiredOption('--out <dir>', 'the folder to write to; it also holds what append, incremental and recycling read')
    .addOption(inputOption())
    .addOption(new Option('--format <format>', 'also write the tables in this format').choices(FORMATS).default('csv'))
    .option('--no-examples', `leave the data's values out of ${REPORT} and ${SCORECARD}`)
    .option('--junit', `also write ${JUNIT}, for a build server`)
    .option('--append-again', 'append a delivery even if the target has it already')
    .option('--take-over', "replace files and tables that Sluice did not write, or that are another flow's")
    .option('--by <name>', "who runs it, for the history of its rules; otherwise the account's name")
    .option('--why <text>', 'why its rules were changed')
    .option('--memory <GB>', "the memory to stay within; otherwise, the machine's or the container's", Number)
    .addOption(
      new Option(
        '--engine <sc://host:port>',
        'run on Spark; --input then names tables or Parquet there, and --out a schema',
      ).conflicts(['format', 'examples', 'junit', 'memory', 'appendAgain', 'takeOver', 'by', 'why']),
    )
    .addOption(
      new Option('--notify <url>', 'tell this webhook, or smtp://HOST?to=ADDRESS, of a run that goes wrong').env(
        'SLUICE_NOTIFY',
      ),
    )
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      `
Examples:
  sluice run people.flow.json --out results
  sluice run people.flow.json --out results --input people=2027-02.csv --format xlsx
  sluice run people.flow.json --engine sc://localhost:15002 --input people=raw.people --out clean

Exit status: 0 loaded, with or without rejected rows; 1 stopped or failed; 2 refused.`,
    )
    .action((flowPath: string, flags: Flags) => run(flowPath, flags).finally(flags.engine ? endSoon : undefined));
  addGatewayOptions(command);
}
