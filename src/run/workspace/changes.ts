import { unlessRefused } from '../../errors/sluice-error';
import type { Summary } from '../results';
import { HISTORY, historyPath, SUMMARY, STATE, undoPath } from './layout';
import { asJson, type Contents, contentsOf, type State, STATE_VERSION } from './state';
import type { Change, Workspace } from './workspace';

/** Copies of error tables that are about to be replaced. None takes the place of an earlier copy. */
export async function archived(paths: readonly string[], { files }: Contents, workspace: Workspace): Promise<Change[]> {
  if (!workspace.keepsHistory) return [];
  const taken = new Set((await workspace.list(HISTORY)).map((name) => `${HISTORY}/${name}`));
  const changes: Change[] = [];
  for (const path of new Set(paths)) {
    if (!(await workspace.open(path).catch(unlessRefused))) continue;
    // A workbook that a person saved goes by the CSV that it was made from.
    const { session = 0 } = files[path] ?? files[path.replace(/\w+$/, 'csv')] ?? {};
    let copy = 1;
    while (taken.has(historyPath(path, session, copy))) copy++;
    changes.push({ path: historyPath(path, session, copy), copyOf: path });
  }
  return changes;
}

export const archivedSummary = (summary: Summary | undefined, { keepsHistory }: Workspace): Change[] =>
  summary && keepsHistory ? [{ path: historyPath(SUMMARY, summary.session), content: asJson(summary) }] : [];

export const stateChange = (state: State): Change => ({ path: STATE, content: asJson(state) });

/**
 * `changes`, with what makes the last load undoable. A load of the run `loadedIn` sets aside all that it replaces, and a
 * stopped run what the last load had not.
 */
export function withUndo(
  changes: Change[],
  before: State,
  after: Contents,
  loadedIn?: number,
): { changes: Change[]; state: State } {
  const undo = loadedIn === undefined ? before.undo : { session: loadedIn, before: contentsOf(before), paths: [] };
  const fresh = undo ? changes.map(({ path }) => path).filter((path) => !undo.paths.includes(path)) : [];
  const outdated = undo === before.undo ? [] : (before.undo?.paths ?? []).filter((path) => !fresh.includes(path));
  return {
    changes: [
      ...outdated.map((path): Change => ({ path: undoPath(path), remove: true })),
      ...fresh.map((path) => ({ path: undoPath(path), movedFrom: path })),
      ...changes,
    ],
    state: { version: STATE_VERSION, ...after, undo: undo && { ...undo, paths: [...undo.paths, ...fresh] } },
  };
}
