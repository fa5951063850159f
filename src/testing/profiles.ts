import type { Flow } from '../flow/flow';
import { suggestRules } from '../profile/suggest';
import { openSource, type Profiled, profileSteps } from '../profile/table';
import { DEFAULT_MAX_CELLS, type Suggestion } from '../profile/types';
import type { RunFiles } from '../run/evaluation/run-files';
import { draftEvaluation, nodeNamed } from '../run/inspection/analyse';
import type { Job } from '../run/jobs/job';
import { flowHost, flowOf, IN } from './runs';

interface Opened extends Profiled {
  job: Job;
  flow: Flow;
  files: RunFiles;
  suggest: () => Promise<Suggestion[]>;
}

/** A CSV with every cell quoted, from its columns. */
export function csvOf(columns: Record<string, (string | number)[]>): string {
  const line = (cells: unknown[]): string =>
    `${cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join(',')}\n`;
  const lists = Object.values(columns);
  return line(Object.keys(columns)) + (lists[0] ?? []).map((_, row) => line(lists.map((list) => list[row]))).join('');
}

/** Profiles a text as the source IN, and hands it to `work` within the job. Call it at a test file's top level. */
export async function profileHost(): Promise<
  <T>(text: string, work: (opened: Opened) => T | Promise<T>, source?: object) => Promise<T>
> {
  const { jobRunner, filesOf } = await flowHost();
  return (text, work, source) =>
    jobRunner.job('profile', {}, async (job) => {
      const node = { ...IN, ...source };
      const [flow, files, limit] = [
        flowOf(node),
        filesOf({ 'in.csv': text }),
        { cells: DEFAULT_MAX_CELLS, remedy: '' },
      ];
      const profiled = await profileSteps(() => openSource(node, files, '', job), limit, 1, job);
      const evaluation = draftEvaluation(flow, files, job);
      const suggest = (): Promise<Suggestion[]> =>
        suggestRules(profiled.profile.columns, nodeNamed(flow, IN.name), evaluation);
      return work({ ...profiled, job, flow, files, suggest });
    });
}
