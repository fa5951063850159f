import { type Command, Option } from 'commander';
import type { FileFormat } from '../files/table';
import { writeTable } from '../files/write';
import { CHECK_TABLE } from '../flow/problems';
import { callsOut, kindOf } from '../nodes/registry';
import type { Job } from '../run/job';
import { assertRunnable, type Outcome, type Output, runFlow } from '../run/run';
import type { Outside } from '../services/outside';
import { type NewFile, OutputFolder } from '../workspace/output-folder.node';
import { closingTable } from './closing-table';
import { printable, printProblem } from './failure';
import { type FlowInput, inputOption, openFlow, type Pairs } from './flow-input';
import { nativeJob } from './native-job';
import { addOutsideOptions, type OutsideOptions, withOutside, WRITES } from './outside';
import { JUNIT, REPORT, type ReportOptions, writeReports } from './reports';

interface RunOptions extends ReportOptions, OutsideOptions {
  out: string;
  input?: Pairs;
  format: FileFormat;
  json?: boolean;
}

/** The CSV files are the state that later runs read, so another format comes beside them. */
const formatsFor = ({ format }: RunOptions): FileFormat[] => [...new Set(['csv' as const, format])];

async function write({ name, role, table }: Output, format: FileFormat, job: Job): Promise<NewFile> {
  const fileName = `${name}.${format}`;
  const file = await job.trace.step({ label: `Write ${fileName}` }, role === 'target' ? 0.2 : 0, () =>
    writeTable(table, fileName, { format, forSpreadsheet: role !== 'target' }, job.host),
  );
  return { file, keepsHistory: role === 'errors' };
}

async function runInto(
  folder: OutputFolder,
  { flow, paths, source }: FlowInput,
  options: RunOptions,
): Promise<Outcome> {
  const tables = [CHECK_TABLE, ...flow.nodes.flatMap((node) => kindOf(node).outputs?.(node) ?? [])];
  await folder.assertWritable(
    [REPORT, JUNIT, WRITES, ...formatsFor(options).flatMap((format) => tables.map((name) => `${name}.${format}`))],
    paths,
  );
  const session = await folder.nextSession();
  async function runWith(job: Job, outside?: Outside): Promise<Outcome> {
    const outcome = await runFlow(flow, { source, earlier: (table) => folder.earlier(table) }, session, job, outside);
    const files: NewFile[] = [];
    for (const format of formatsFor(options))
      for (const output of outcome.outputs) files.push(await write(output, format, job));
    for (const file of await writeReports(flow, outcome, folder, options, job)) files.push({ file });
    job.host.signal.throwIfAborted();
    await folder.commit(files, outcome.summary);
    const published = await outcome.publish?.();
    if (published) await folder.amend(published.summary);
    return { ...outcome, ...published };
  }
  const runJob = (outside?: Outside): Promise<Outcome> => nativeJob(folder.scratch, (job) => runWith(job, outside));
  return flow.nodes.some(callsOut) ? withOutside(options, { folder: folder.path, session }, runJob) : runJob();
}

async function run(flowPath: string, options: RunOptions): Promise<void> {
  const input = await openFlow(flowPath, options.input);
  assertRunnable(input.flow);
  const folder = await OutputFolder.open(options.out);
  const { summary, problems } = await runInto(folder, input, options).finally(() => folder.close());
  console.log(options.json ? JSON.stringify(summary, null, 2) : printable(closingTable(summary, options.out)));
  for (const problem of problems) printProblem(problem);
  process.exitCode = summary.status === 'error' ? 1 : 0;
}

export function addRun(program: Command): void {
  addOutsideOptions(program.command('run'))
    .description('run a flow, and write its targets and error tables')
    .argument('<flow>', 'the flow file')
    .requiredOption('--out <dir>', 'the folder to write to; it also holds what append, incremental and recycling read')
    .addOption(inputOption())
    .addOption(
      new Option('--format <format>', 'also write the tables in this format')
        .choices(['csv', 'xlsx', 'parquet'])
        .default('csv'),
    )
    .option('--no-examples', `leave the data's values out of ${REPORT}`)
    .option('--junit', `also write ${JUNIT}, for a build server`)
    .option('--json', 'print the summary as JSON')
    .addHelpText(
      'after',
      `
Examples:
  sluice run people.flow.json --out results
  sluice run people.flow.json --out results --input people=2027-02.csv --format xlsx

Exit status: 0 loaded, with or without rejected rows; 1 stopped or failed; 2 refused.`,
    )
    .action(run);
}
