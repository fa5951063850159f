import { SluiceError } from '../../errors/sluice-error';
import { sampleOf } from '../../files/signature';
import { archived, archivedSummary, stateChange } from './changes';
import { EarlierRuns } from './earlier';
import { readState } from './first-release';
import { type LastLoad, lastLoadIn } from './last-load';
import { HISTORY, undoPath } from './layout';
import { hasLoaded, readRun, runChange } from './runs';
import { type State, STATE_VERSION } from './state';
import type { Change, Workspace } from './workspace';

export interface UndoRequest {
  /** The load that is meant. Without it, the last run must be a load. */
  session?: number;
  /** Also where a person has changed a target since. */
  takeOver?: boolean;
}

function assertMeant(load: LastLoad | undefined, { session }: UndoRequest): asserts load is LastLoad {
  if (!load)
    throw new SluiceError({
      cause: 'There is no load to undo.',
      remedy: 'Only the last load can be undone, once, and none into a database.',
    });
  if (session === undefined ? load.later.length === 0 : session === load.session) return;
  throw new SluiceError({
    cause: `Run ${session ?? load.later.at(-1)} is not the last load; run ${load.session} is. Without it, ${load.effects.join(' ')}`,
    remedy: `To undo that run, add --run ${load.session}.`,
  });
}

async function assertUntouched(workspace: Workspace, { files }: State, paths: readonly string[]): Promise<void> {
  for (const path of paths.filter((one) => files[one]?.table?.role === 'target')) {
    const [file, signature] = [await workspace.open(path), files[path]?.signature];
    if (!file || signature === undefined || signature === (await sampleOf(file))) continue;
    throw new SluiceError({
      cause: `${path} was changed after the load, and an undo would lose that change.`,
      remedy: 'Keep a copy of it, and add --take-over.',
      overrule: 'takeOver',
    });
  }
}

async function lostEdits(workspace: Workspace, state: State, { session }: LastLoad): Promise<string[]> {
  const run = await readRun(workspace, session);
  if (!run) return [];
  const earlier = new EarlierRuns(workspace, state, run.flowId, run.flow);
  const changed = await Promise.all(earlier.targets.map((target) => earlier.changedErrors(target)));
  return changed
    .flat()
    .map(({ file }) => `The edits in ${file.name} since that load are undone too. The edited file is in ${HISTORY}.`);
}

/** Puts the tables and ledgers back as they were before the last load. */
export async function undoLoad(workspace: Workspace, request: UndoRequest = {}): Promise<LastLoad> {
  const state = await readState(workspace);
  const load = await lastLoadIn(workspace, state);
  assertMeant(load, request);
  const { before, paths } = state.undo as NonNullable<State['undo']>;
  if (!request.takeOver) await assertUntouched(workspace, state, paths);
  const edits = await lostEdits(workspace, state, load);
  const changes: Change[] = [
    ...(await archived(
      paths.filter((path) => path.startsWith('E$_')),
      state,
      workspace,
    )),
    ...paths.flatMap((path): Change[] => [
      { path, movedFrom: undoPath(path) },
      { path: undoPath(path), remove: true },
    ]),
    stateChange({ version: STATE_VERSION, ...before }),
  ];
  for (const session of [load.session, ...load.later]) {
    const run = await readRun(workspace, session);
    if (!run) continue;
    const summary = run.summary && (hasLoaded(run) ? { ...run.summary, undone: true } : run.summary);
    changes.push(runChange({ ...run, summary, undone: true }), ...archivedSummary(summary, workspace));
  }
  await workspace.commit(changes, `The undo of run ${load.session}`);
  return { ...load, effects: [...load.effects, ...edits] };
}
