import type { Problem } from '../../errors/sluice-error';
import { withoutQuotedData } from '../../flow/quoted-data';
import { withoutValues } from '../../run/ledger/quality';
import type { NodeCounts } from '../../run/results';
import type { RunRecord } from '../../run/workspace/runs';

const LEFT_OUT = { cause: 'The cause was left out with the data.', remedy: 'It is in the original of this run.' };

const plainProblem = (problem: Problem): Problem =>
  problem.quotesNoData ? problem : { node: problem.node, ...LEFT_OUT };

const plainCounts = (counts: NodeCounts): NodeCounts =>
  Object.fromEntries(Object.entries(counts).filter(([, value]) => typeof value !== 'object')) as NodeCounts;

/** A run's rules and counts. Its SQL, its causes and its writes may all quote cells. */
export function runWithoutData({ writes: _writes, results: _results, ...run }: RunRecord): RunRecord {
  return {
    ...run,
    flow: withoutQuotedData(run.flow),
    files: {},
    steps: run.steps.map((step) => ({ ...step, statements: [] })),
    summary: run.summary && { ...run.summary, skipped: undefined, failure: undefined },
    counts: Object.fromEntries(Object.entries(run.counts).map(([node, counts]) => [node, plainCounts(counts)])),
    quality: run.quality && withoutValues(run.quality),
    problems: run.problems.map(plainProblem),
    withoutExamples: true,
  };
}
