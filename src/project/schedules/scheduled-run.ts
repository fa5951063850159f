import { runInto } from '../../api/run';
import { explained } from '../../api/system-errors';
import { isCancellation, type Problem, problemOf, SluiceError } from '../../errors/sluice-error';
import { LocalFile } from '../../files/disk.node';
import { isMatch, namesFor } from '../../files/patterns';
import type { Flow } from '../../flow/flow';
import type { SourceFiles } from '../../run/sources/source-files';
import { recordFailure } from '../../run/workspace/failure';
import { readState } from '../../run/workspace/first-release';
import { nextSession, readRun, type RunRecord, sessionsIn } from '../../run/workspace/runs';
import type { OutputFolder } from '../../workspace/output-folder.node';
import { fileNames, filePath, fileStamps } from '../../workspace/project/files.node';
import type { Project } from '../../workspace/project/project.node';
import type { Operator } from '../operator';
import { leaveFolder } from './stored';

/** A flow whose workspace is held for its schedule. */
export interface LockedFlow {
  project: Project;
  id: string;
  flow: Flow;
  by?: string;
  folder: OutputFolder;
  operator: Operator;
  signal: AbortSignal;
}

export type Work = NonNullable<RunRecord['scheduled']>;

/** The run after the one numbered `since` that did this work. A server that was killed may have got that far. */
export async function runFor({ key }: Work, { folder }: LockedFlow, since: number): Promise<RunRecord | undefined> {
  for (const session of (await sessionsIn(folder)).filter((one) => one > since)) {
    const run = await readRun(folder, session);
    if (run?.scheduled?.key === key) return run;
  }
  return undefined;
}

/** Nobody is there to see a refusal, so it goes on record as a run that failed. */
export async function recordProblem(problem: Problem, scheduled: Work, held: LockedFlow): Promise<RunRecord> {
  const { id: flowId, flow, by, folder } = held;
  const session = await nextSession(folder, await readState(folder));
  const started = { flowId, session, startedAt: Date.now(), flow, files: {}, by, scheduled };
  const record: RunRecord = {
    ...started,
    milliseconds: 0,
    status: 'error',
    steps: [],
    counts: {},
    problems: [problem],
  };
  await recordFailure(folder, { flowId, problem, record });
  return record;
}

const sourcesOf = ({ project, id }: LockedFlow): SourceFiles => ({
  names: ({ files = [] }) =>
    namesFor(files, (pattern) => fileNames(project, id).filter((one) => isMatch(one, pattern))),
  async source({ file = '' }) {
    if (project.stat(filePath(id, file))?.isFile()) return LocalFile.open(project.at(filePath(id, file)), file);
    const remedy = 'Open the flow, and drop the file on its source.';
    throw new SluiceError({ cause: `The project does not have the file ${file}.`, remedy, quotesNoData: true });
  },
});

/** Runs the flow on the files that the project has for it. It rejects only where it leaves no record. */
export async function runScheduled(scheduled: Work, held: LockedFlow): Promise<RunRecord> {
  const { project, id, flow, by, folder, operator, signal } = held;
  const since = (await sessionsIn(folder)).at(-1) ?? 0;
  const { properties, allowedHosts: allowHosts, onNote } = operator;
  const options = { out: folder.path, scripts: leaveFolder(project, id, operator), properties, allowHosts, onNote };
  const known = { flowId: id, files: fileStamps(project, id, flow), scheduled };
  try {
    return (await runInto(folder, { flow, paths: [], ...sourcesOf(held) }, known, { ...options, by, signal })).record;
  } catch (error) {
    if (isCancellation(error)) throw error;
    return (await runFor(scheduled, held, since)) ?? recordProblem(problemOf(explained(error)), scheduled, held);
  }
}
