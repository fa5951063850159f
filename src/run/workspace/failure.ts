import { describeProblem, type Problem } from '../../errors/sluice-error';
import { localTime } from '../jobs/job';
import type { Summary } from '../results';
import { stateChange } from './changes';
import { readState } from './first-release';
import { SUMMARY } from './layout';
import { runChange, type RunRecord } from './runs';
import { asJson } from './state';
import type { Change, Workspace } from './workspace';

/** A run that was refused, or failed before it had changed anything. */
export interface Failure {
  /** Missing where the flow's file could not be read; it is then known by `flowFile`. */
  flowId?: string;
  flowFile?: string;
  problem: Problem;
  /** Only a run that failed has a number, and a record. */
  record?: RunRecord;
  /** Reports that tell of it, by path. */
  reports?: Record<string, string>;
}

/** Leaves no success of the flow's last run to be taken for this one's. */
export async function recordFailure(
  workspace: Workspace,
  { flowId, flowFile, problem, record, reports = {} }: Failure,
): Promise<void> {
  const state = await readState(workspace);
  const written = state.files[SUMMARY];
  const texts = new Map<string, string>();
  const isOfFlow = flowId === undefined ? flowFile === state.flowFile : flowId === written?.flowId;
  if (written && isOfFlow && (await workspace.text(SUMMARY)) !== undefined) {
    const summary: Summary = {
      version: 1,
      flow: record?.flow.name ?? state.summary?.flow ?? written.flowId,
      session: record?.session ?? written.session,
      ranAt: localTime(new Date()),
      status: 'error',
      targets: {},
      failure: describeProblem(problem),
    };
    texts.set(SUMMARY, asJson(summary));
  }
  const files = { ...state.files };
  for (const [path, text] of Object.entries(reports)) {
    if (!files[path] && (await workspace.open(path))) continue;
    files[path] ??= { flowId: flowId ?? '', session: 0 };
    texts.set(path, text);
  }
  const changes: Change[] = [...texts].map(([path, content]) => ({ path, content }));
  if (record) changes.push(runChange(record));
  if (changes.length > 0)
    await workspace.commit([...changes, stateChange({ ...state, files })], 'The record of a failure');
}
