import type { Disk } from '../../files/disk';
import type { OutputTable } from '../../files/table';
import { draftEvaluation, nodeNamed } from '../../run/analyse';
import type { Job } from '../../run/job';
import { mergedTable } from '../../run/merge';
import type { Outcome } from '../../run/run';
import { filesOf } from './host';
import type { FlowRef } from './protocol';

/** `disk` tells whether the database is still the same. */
let held: { flowId: string; session: number; merged: Outcome['merged']; disk: Disk } | undefined;

/** What services answered in the last run is still in the database, and nowhere else. */
export function holdAnswers(answers: typeof held): void {
  held = answers;
}

/** From the answers of the run `session`, if they are held. Built-in services need no run. */
export function mergedRows(
  { id, flow }: FlowRef,
  node: string,
  session: number | undefined,
  job: Job,
): Promise<OutputTable> {
  if (held?.flowId === id && held.session === session && held.disk === job.host.disk) return held.merged(node, job);
  return mergedTable(nodeNamed(flow, node), draftEvaluation(flow, filesOf(id), job), job);
}
