import type { Problem } from '../errors/sluice-error';
import type { Flow } from '../flow/flow';
import { type Example, examplesIn } from '../report/examples';
import { junitFailure, junitReport } from '../report/junit';
import { runReport } from '../report/run-report';
import { scorecard } from '../report/scorecard/scorecard';
import type { Reports } from '../run/run';
import { readHistory, TREND_DELIVERIES } from '../run/workspace/history';
import { JUNIT, REPORT, SCORECARD } from '../run/workspace/layout';
import { readSummaries, sessionsIn } from '../run/workspace/runs';
import type { Workspace } from '../run/workspace/workspace';
import type { RunOptions } from './types';

type Choices = Pick<RunOptions, 'junit' | 'examples'>;

export const failureReports = (name: string, problem: Problem, { junit }: Choices): Record<string, string> =>
  junit ? { [JUNIT]: junitFailure(name, problem) } : {};

export const reportsFor = (flow: Flow, workspace: Workspace, options: Choices, flowId = flow.name): Reports => ({
  paths: [REPORT, SCORECARD, ...(options.junit ? [JUNIT] : [])],
  ofFailure: (problem) => failureReports(flow.name, problem, options),
  async of(ending, errors, previous, job) {
    const examples = options.examples === false ? undefined : new Map<string, Example[]>();
    for (const [target, table] of errors) examples?.set(target, await examplesIn(table, job));
    const run = { flow, ...ending };
    const history = await readHistory(workspace, flowId, run);
    // Of the runs of 0.1.0, only the summaries are left.
    const recorded = new Set(await sessionsIn(workspace));
    const archived = (await readSummaries(workspace, TREND_DELIVERIES)).filter(
      ({ session }) => session !== previous?.session,
    );
    const unrecorded = [...archived, ...(previous ? [previous] : [])].flatMap((summary) =>
      summary.flow === flow.name && !recorded.has(summary.session) ? { summary } : [],
    );
    return {
      [REPORT]: runReport({ ...run, examples, earlier: [...unrecorded, ...history.loads] }),
      [SCORECARD]: scorecard(history, { flow, withExamples: examples !== undefined }),
      ...(options.junit && { [JUNIT]: junitReport(run) }),
    };
  },
});
