import { SluiceError } from '../../errors/sluice-error';
import { type Example, examplesIn } from '../../report/examples';
import { runReport } from '../../report/run-report';
import { historyOf, runOf } from '../../workspace/runs.browser';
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
  const counted = { ...run, summary: run.summary };
  const { loads: earlier } = await historyOf(flowId, counted);
  const examples = withExamples ? await examplesOf(flowId, session) : undefined;
  return new Blob([runReport({ ...counted, earlier, examples })], { type: 'text/html' });
}
