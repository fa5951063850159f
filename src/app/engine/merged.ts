import type { OutputTable } from '../../files/table';
import { nodeNamed } from '../../run/inspection/analyse';
import type { Evaluation } from '../../run/evaluation/evaluation';
import type { Job } from '../../run/jobs/job';
import { mergedTable } from '../../run/loading/merge';
import { draftOf } from './host';
import type { FlowRef } from './requests';

let held: { flowId: string; session: number; evaluation: Evaluation } | undefined;

/** What services answered in the last run is still in the database, and nowhere else. */
export function holdAnswers(answers: typeof held): void {
  held = answers;
}

/** From the answers of the run `session`, if they are held. Built-in services need no run. */
export async function mergedRows(
  of: FlowRef,
  node: string,
  session: number | undefined,
  job: Job,
): Promise<OutputTable> {
  // A database that died was replaced together with its disk.
  const ran = held?.flowId === of.id && held.session === session && held.evaluation.job.host.disk === job.host.disk;
  const evaluation = ran && held ? held.evaluation : await draftOf(of, job);
  return mergedTable(nodeNamed(evaluation.graph.flow, node), evaluation, job);
}
