// A load commits twice: to the workspace, as pending, and then to its databases. This keeps the two in step.
import type { Connect } from '../../connectors/link';
import { SluiceError } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { stateChange } from '../workspace/changes';
import { readState } from '../workspace/first-release';
import { undoPath } from '../workspace/layout';
import type { PendingLoad, State } from '../workspace/state';
import { undoLoad } from '../workspace/undo';
import type { Change, Workspace } from '../workspace/workspace';

/** A database cannot take a load back, so the files that an undo would need go. */
export async function confirm(workspace: Workspace, { undo, pending, ...state }: State): Promise<State> {
  const dropped = (undo?.paths ?? []).map((path): Change => ({ path: undoPath(path), remove: true }));
  await workspace.commit([...dropped, stateChange(state)], `Run ${pending?.session}`);
  return state;
}

async function hasCommitted(
  { connection, place, mark }: PendingLoad['transactions'][number],
  connect: Connect,
): Promise<boolean | undefined> {
  if (mark === undefined) return undefined;
  const link = await connect(connection, 'write');
  try {
    return link.place === place ? await link.hasCommitted(mark) : undefined;
  } finally {
    await link.close();
  }
}

/**
 * Asks the databases what became of the pending load, and keeps it or takes it back. It says whether the load stands.
 * `known` has what is certain without asking, and `takeOver` keeps a load that is in doubt.
 */
export async function settle(
  workspace: Workspace,
  connect: Connect,
  { takeOver, known }: { takeOver?: boolean; known?: ReadonlyMap<string, boolean> },
): Promise<boolean> {
  const state = await readState(workspace);
  const { session, transactions, isInDoubt } = state.pending as PendingLoad;
  const answers: (boolean | undefined)[] = [];
  for (const one of transactions) answers.push(known?.get(one.connection) ?? (await hasCommitted(one, connect)));
  const doubted = { ...state, pending: { session, transactions, isInDoubt: true } };
  // Only a user who was told of the doubt can overrule it.
  if (answers.every(Boolean) || (takeOver && isInDoubt && answers.some((answer) => answer !== false))) {
    await confirm(workspace, state);
    return true;
  }
  await workspace.commit([stateChange(doubted)], `Run ${session}`);
  if (answers.every((answer) => answer === false)) {
    await undoLoad(workspace, { session, takeOver: true });
    return false;
  }
  const findings = transactions.map(
    ({ place }, i) =>
      `${place} ${answers[i] === undefined ? 'may have' : answers[i] ? 'has' : 'does not have'} its rows`,
  );
  throw new SluiceError({
    cause: `Run ${session} was cut off while it committed: ${listed(findings)}.`,
    remedy: 'Look at the tables. To count it as loaded, add --take-over. To count it as not loaded, undo it.',
    overrule: 'takeOver',
  });
}
