import type { Flow } from '../flow/flow';
import { type Example, examplesIn } from '../report/examples';
import { junitFailure, junitReport } from '../report/junit';
import { runReport, TREND_RUNS } from '../report/run-report';
import type { Reports } from '../run/run';
import { JUNIT, REPORT } from '../run/workspace/layout';
import { readRun, readSummaries } from '../run/workspace/runs';
import type { Workspace } from '../run/workspace/workspace';
import { type Problem, unlessRefused } from '../errors/sluice-error';
import type { RunOptions } from './types';

export const failureReports = (name: string, problem: Problem, { junit }: RunOptions): Record<string, string> =>
  junit ? { [JUNIT]: junitFailure(name, problem) } : {};

export const reportsFor = (flow: Flow, workspace: Workspace, options: RunOptions): Reports => ({
  paths: options.junit ? [REPORT, JUNIT] : [REPORT],
  ofFailure: (problem) => failureReports(flow.name, problem, options),
  async of(ending, errors, previous, job) {
    const examples = options.examples === false ? undefined : new Map<string, Example[]>();
    for (const [target, table] of errors) examples?.set(target, await examplesIn(table, job));
    const run = { flow, ...ending };
    const archived = (await readSummaries(workspace, TREND_RUNS)).filter(
      ({ session }) => session !== previous?.session && session < ending.summary.session,
    );
    const summaries = [...archived, ...(previous ? [previous] : [])].filter((summary) => summary.flow === flow.name);
    const earlier = await Promise.all(
      summaries.map(async (summary) => ({
        ...(await readRun(workspace, summary.session).catch(unlessRefused)),
        summary,
      })),
    );
    return { [REPORT]: runReport({ ...run, examples, earlier }), ...(options.junit && { [JUNIT]: junitReport(run) }) };
  },
});
