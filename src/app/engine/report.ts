import { SluiceError } from '../../errors/sluice-error';
import { type Example, examplesIn } from '../../report/examples';
import { runReport, TREND_RUNS } from '../../report/run-report';
import { latestRuns, runOf } from '../../workspace/runs.browser';
import { readTables } from '../../workspace/tables.browser';
import { withListing } from './tables';

/** Only the latest run still has its error tables, so only its report can have examples. */
async function examplesOf(flowId: string, session: number): Promise<Map<string, Example[]> | undefined> {
  const examples = new Map<string, Example[]>();
  for (const { id, role, node = '', session: writer } of (await readTables(flowId)).tables) {
    if (role !== 'errors' || writer !== session) continue;
    examples.set(node, await withListing({ stored: id }, {}, (listing, job) => examplesIn(listing.table, job)));
  }
  return examples.size > 0 ? examples : undefined;
}

export async function report(flowId: string, session: number, withExamples: boolean): Promise<Blob> {
  const run = await runOf(flowId, session);
  if (!run?.summary)
    throw new SluiceError({ cause: 'This run failed before it had counted anything.', remedy: 'Choose another.' });
  const before = await latestRuns(
    flowId,
    TREND_RUNS,
    (other) => other.session < session && other.summary !== undefined,
  );
  const earlier = before
    .toReversed()
    .flatMap(({ summary, flow, counts }) => (summary ? { summary, flow, counts } : []));
  const examples = withExamples ? await examplesOf(flowId, session) : undefined;
  return new Blob([runReport({ ...run, summary: run.summary, earlier, examples })], { type: 'text/html' });
}
