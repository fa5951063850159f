import type { StoredFile } from '../files/disk';
import type { Flow } from '../flow/flow';
import { type Example, examplesIn } from '../report/examples';
import { junitReport } from '../report/junit';
import { runReport, TREND_RUNS } from '../report/run-report';
import type { Job } from '../run/job';
import type { Outcome } from '../run/run';
import type { OutputFolder } from '../workspace/output-folder.node';
import type { RunOptions } from './types';

export const REPORT = 'report.html';
export const JUNIT = 'junit.xml';

export async function writeReports(
  flow: Flow,
  outcome: Outcome,
  folder: OutputFolder,
  options: RunOptions,
  job: Job,
): Promise<StoredFile[]> {
  const examples = options.examples === false ? undefined : new Map<string, Example[]>();
  for (const { role, node = '', table, rows } of outcome.outputs) {
    if (role === 'errors' && rows > 0) examples?.set(node, await examplesIn(table, job));
  }
  const run = { flow, ...outcome };
  // After publishing, the folder has this run's summary too.
  const earlier = (await folder.summaries(TREND_RUNS)).filter(({ session }) => session < outcome.summary.session);
  const files = [await folder.draft(REPORT, runReport({ ...run, examples, earlier }))];
  return options.junit ? [...files, await folder.draft(JUNIT, junitReport(run))] : files;
}
