import { existsSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { problemOf, SluiceError } from '../errors/sluice-error';
import type { Flow } from '../flow/flow';
import { hostIn } from '../http/hosts';
import { callsOut } from '../nodes/registry';
import { assertRunnable } from '../run/outcome';
import { publishRest, unfinishedRun } from '../run/publishing/publish-rest';
import { type Finished, type RunHost, runFlow, type RunRequest } from '../run/run';
import { recordFailure } from '../run/workspace/failure';
import { readState } from '../run/workspace/first-release';
import { FORMATS, JUNIT, SUMMARY } from '../run/workspace/layout';
import type { Gateway } from '../services/gateway';
import { OutputFolder } from '../workspace/output-folder.node';
import { accountName, flowIdInProject, knownAs } from '../workspace/project/command.node';
import { type FlowInput, nameIn, openFlow, readFlow } from './flow-input';
import { connectFor, withGateway, WRITES } from './gateway';
import { nativeJob } from './native-job';
import { failureReports, reportsFor } from './reports';
import { explained } from './system-errors';
import type { RunOptions, RunResult } from './types';

const hostFor = (folder: OutputFolder, flow: Flow, options: RunOptions, flowId: string): RunHost => ({
  workspace: folder,
  lend({ session }, work) {
    const runJob = (gateway?: Gateway): ReturnType<typeof work> =>
      nativeJob(folder.scratch, options, (job) => work(job, gateway));
    return flow.nodes.some(callsOut) ? withGateway(options, { folder: folder.path, session }, runJob) : runJob();
  },
  connect: connectFor(options),
  reports: reportsFor(flow, folder, options, flowId),
  explained,
  onNote: options.onNote,
});

/** `known` is what its runs know the flow and its files by. */
export function runInto(
  folder: OutputFolder,
  { flow, paths, source, names }: FlowInput,
  known: Pick<RunRequest, 'flowId' | 'flowFile' | 'files' | 'scheduled'>,
  options: RunOptions,
): Promise<Finished> {
  const { format, appendAgain, takeOver, examples, by = accountName(), why } = options;
  return runFlow(
    {
      flow,
      ...known,
      source,
      names,
      format,
      appendAgain,
      takeOver,
      by,
      why,
      withoutExamples: examples === false,
    },
    {
      ...hostFor(folder, flow, options, known.flowId),
      assertWritable: (planned) => folder.assertWritable([...planned, WRITES], paths),
    },
  );
}

/** Sends the results that the flow's last run could not, and writes that run's reports again as it wrote them. */
export async function publishFlowFile(flowPath: string, options: RunOptions): Promise<RunResult> {
  const flow = await readFlow(flowPath);
  return OutputFolder.hold(options.out, options, async (folder) => {
    const { flowId } = knownAs(flowPath, flow, options);
    const run = await unfinishedRun(folder, flowId);
    const junit = (await readState(folder)).files[JUNIT]?.session === run.session;
    return publishRest(
      run,
      flow,
      hostFor(folder, run.flow, { ...options, junit, examples: !run.withoutExamples }, flowId),
    );
  });
}

/** A flow that is refused as it is opened makes no folder, unless a build server looks for its report there. */
async function recordRefusal(error: unknown, flowPath: string, flowFile: string, options: RunOptions): Promise<void> {
  if (!options.junit && !existsSync(join(options.out, SUMMARY))) return;
  const [name, problem] = [await nameIn(flowPath), problemOf(explained(error))];
  const flowId = flowIdInProject(flowPath, options.out) ?? name;
  const reports = failureReports(name ?? basename(flowPath), problem, options);
  await OutputFolder.hold(options.out, options, (folder) =>
    recordFailure(folder, { flowId, flowFile, problem, reports }),
  );
}

async function runnable(flowPath: string, options: RunOptions): Promise<FlowInput> {
  assertOptions(options);
  const input = await openFlow(flowPath, options.inputs);
  assertRunnable(input.flow);
  return input;
}

/** Plain JavaScript has no compiler to catch these. */
function assertOptions({ format = 'csv', allowHosts = [], memory = 1 }: RunOptions): void {
  if (!(memory >= 1))
    throw new SluiceError({ cause: 'The memory is not a number from 1 up.', remedy: 'Give it in GB, such as 2.' });
  if (!FORMATS.includes(format))
    throw new SluiceError({ cause: `There is no format "${format}".`, remedy: `Use one of ${FORMATS.join(', ')}.` });
  allowHosts.forEach(hostIn);
}

export async function runFlowFile(flowPath: string, options: RunOptions): Promise<RunResult> {
  try {
    if (!options?.out) throw new SluiceError({ cause: 'The run has no output folder.', remedy: 'Name one.' });
    const flowFile = relative(options.out, flowPath);
    const input = await runnable(flowPath, options).catch(async (error: unknown) => {
      await recordRefusal(error, flowPath, flowFile, options).catch(() => undefined);
      throw error;
    });
    const { outcome } = await OutputFolder.hold(options.out, options, (folder) =>
      runInto(folder, input, { flowFile, ...knownAs(flowPath, input.flow, options) }, options),
    );
    return { summary: outcome.summary, problems: outcome.problems };
  } catch (error) {
    throw explained(error);
  }
}
