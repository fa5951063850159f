import { hasRole } from '../../nodes/registry';
import { keepsRows } from '../../nodes/target';
import type { Evaluation } from '../evaluation/evaluation';
import type { Target } from '../evaluation/evaluator';
import { repeatedDelivery } from './deliveries';
import { EarlierRuns } from './earlier';
import { readState } from './first-release';
import { type LastLoad, lastLoadIn } from './last-load';
import { readRun } from './runs';
import type { Workspace } from './workspace';

/**
 * The last load, if it appended the flow's present delivery and a run after its undo would load all its deliveries
 * again. That is not so where another target has been given its next file since, or is gone.
 */
export async function loadToRedo(
  workspace: Workspace,
  flowId: string,
  evaluation: Evaluation,
): Promise<LastLoad | undefined> {
  const { graph, files } = evaluation;
  const state = await readState(workspace);
  const run = state.undo && (await readRun(workspace, state.undo.session));
  if (!run) return undefined;
  const earlier = new EarlierRuns(workspace, state, flowId, graph.flow);
  const repeating: Target[] = [];
  for (const target of graph.targets)
    if ((await repeatedDelivery(target, earlier, evaluation))?.session === run.session) repeating.push(target);
  if (repeating.length === 0) return undefined;
  for (const kept of state.targets.filter(({ loadedIn }) => loadedIn === run.session)) {
    const target = graph.targets.find((other) => earlier.kept(other) === kept);
    if (!target) return undefined;
    if (repeating.includes(target) || !keepsRows(target)) continue;
    for (const source of graph.starts(target).filter((start) => hasRole(start, 'source')))
      for (const { name: file } of (await evaluation.stage(source)).source?.files ?? []) {
        const { name, identity } = await files.source({ ...source, file });
        if (run.files[name] !== identity) return undefined;
      }
  }
  return lastLoadIn(workspace, state);
}
