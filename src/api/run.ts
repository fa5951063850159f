import { SluiceError } from '../errors/sluice-error';
import type { FileFormat, WriteOptions } from '../files/table';
import { writeTable } from '../files/write';
import { CHECK_TABLE } from '../flow/problems';
import { callsOut, kindOf } from '../nodes/registry';
import type { Job } from '../run/job';
import { assertRunnable, type Outcome, type Output, runFlow } from '../run/run';
import type { RunFiles } from '../run/stage';
import { runIntoCsv, writeOutputs } from '../run/writing';
import type { Outside } from '../services/outside';
import { type NewFile, OutputFolder } from '../workspace/output-folder.node';
import { type FlowInput, openFlow } from './flow-input';
import { nativeJob } from './native-job';
import { hostIn } from '../http/hosts';
import { withOutside, WRITES } from './outside';
import { JUNIT, REPORT, writeReports } from './reports';
import { explained } from './system-errors';
import type { RunOptions, RunResult } from './types';

export const FORMATS: FileFormat[] = ['csv', 'xlsx', 'parquet'];

/** The CSV files are the state that later runs read, so another format comes beside them. */
const formatsFor = ({ format = 'csv' }: RunOptions): FileFormat[] => [...new Set(['csv' as const, format])];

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
    const write = async ({ name, role, table }: Output, as: WriteOptions): Promise<NewFile> => ({
      file: await writeTable(table, `${name}.${as.format}`, as, job.host),
      keepsHistory: role === 'errors',
    });
    const inputs: RunFiles = { source, earlier: (table) => folder.earlier(table) };
    const { outcome, written: files } = await runIntoCsv(
      (onTarget) => runFlow(flow, inputs, session, job, outside, onTarget),
      job,
      write,
    );
    for (const format of formatsFor(options).slice(1))
      files.push(...(await writeOutputs(outcome.outputs, format, job, write)));
    for (const file of await writeReports(flow, outcome, folder, options, job)) files.push({ file });
    job.host.signal.throwIfAborted();
    await folder.commit(files, outcome.summary);
    const published = await outcome.publish?.();
    const final = { ...outcome, ...published };
    if (published) await folder.amend(await writeReports(flow, final, folder, options, job), final.summary);
    return final;
  }
  const runJob = (outside?: Outside): Promise<Outcome> =>
    nativeJob(folder.scratch, { ...options, endsInCsv: formatsFor(options).length === 1 }, (job) =>
      runWith(job, outside),
    );
  return flow.nodes.some(callsOut) ? withOutside(options, { folder: folder.path, session }, runJob) : runJob();
}

/** Plain JavaScript has no compiler to catch these. */
function assertOptions({ out, format = 'csv', allowHosts = [], memory = 1 }: RunOptions): void {
  if (!(memory >= 1))
    throw new SluiceError({ cause: 'The memory is not a number from 1 up.', remedy: 'Give it in GB, such as 2.' });
  if (!out) throw new SluiceError({ cause: 'The run has no output folder.', remedy: 'Name one.' });
  if (!FORMATS.includes(format))
    throw new SluiceError({ cause: `There is no format "${format}".`, remedy: `Use one of ${FORMATS.join(', ')}.` });
  allowHosts.forEach(hostIn);
}

export async function runFlowFile(flowPath: string, options: RunOptions): Promise<RunResult> {
  try {
    assertOptions({ ...options });
    const input = await openFlow(flowPath, options.inputs);
    assertRunnable(input.flow);
    const folder = await OutputFolder.open(options.out);
    const { summary, problems } = await runInto(folder, input, options).finally(() => folder.close());
    return { summary, problems };
  } catch (error) {
    throw explained(error);
  }
}
