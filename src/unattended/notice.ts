import type { Problem } from '../errors/sluice-error';
import { formatCount, listed } from '../errors/wording';
import type { Summary, TargetSummary } from '../run/results';

/** What is sent when a run goes wrong. It holds no cell of the data. */
export interface Notice {
  text: string;
  flow: string;
  status: 'error' | 'test';
  targets: Summary['targets'];
}

/** A cause may quote a cell, or a first row that was taken for the header. */
function reasonIn([problem]: readonly Problem[]): string {
  if (problem?.quotesNoData) return `: ${problem.cause}`;
  return problem?.node === undefined ? '.' : ` at the step ${problem.node}.`;
}

const rejectedOf = ([name, { rejected, passed }]: [string, TargetSummary]): string | [] =>
  rejected > 0 ? `${formatCount(rejected)} of ${formatCount(passed + rejected)} rows for ${name} were rejected` : [];

function endingOf(summary: Summary | undefined, problems: readonly Problem[]): string {
  if (!summary) return `loaded nothing, because its run could not finish${reasonIn(problems)}`;
  if (summary.loadStands) return `loaded its targets in run ${summary.session}, but failed${reasonIn(problems)}`;
  const rejected = listed(Object.entries(summary.targets).flatMap(rejectedOf));
  return `loaded nothing, because run ${summary.session} was stopped${rejected ? `: ${rejected}.` : reasonIn(problems)}`;
}

/** `summary` is missing where the run was refused, or failed before it had counted. */
export const noticeOf = (flow: string, problems: readonly Problem[], summary?: Summary): Notice => ({
  text: `The Sluice flow "${flow}" ${endingOf(summary, problems)}`,
  flow,
  status: 'error',
  targets: summary?.targets ?? {},
});

export const testNotice = (flow: string): Notice => ({
  text: `This is a test: notices about the Sluice flow "${flow}" come here.`,
  flow,
  status: 'test',
  targets: {},
});
