import { counted, listed } from '../../errors/wording';
import { withChanges } from '../../flow/corrections';
import type { Tied } from '../../run/fixing/tie';
import { editFlow, useFlow } from '../state/flow-store';
import { noteSaving, saveTyped } from '../state/typed-edits';
import { signature } from '../state/user-name';
import { notify, notifyOf } from '../ui/notices';

/** "Row 7", "Rows 7 and 9". */
export const numbered = (word: string, numbers: readonly (number | string)[]): string =>
  `${word}${numbers.length > 1 ? 's' : ''} ${listed(numbers.map(String))}`;

function tellOfTwins(twins: string[]): void {
  const text = `${numbered('Row', twins)} cannot be told apart from another row that is the same in every cell, so ${counted(twins.length, 'row')} stayed unchanged. Fix all the copies alike, or change the file.`;
  notify({ text, isProblem: true });
}

async function store(tying: Promise<Tied>): Promise<boolean> {
  const before = useFlow.getState();
  try {
    const { placed, twins } = await tying;
    const { id, files } = useFlow.getState();
    if (id !== before.id || files !== before.files) return false;
    if (twins.length > 0) tellOfTwins(twins);
    const made = signature();
    const signed = placed.map((one) => ({
      ...one,
      changes: one.changes.map((change) => ({ ...change, ...made, by: change.by ?? made.by })),
    }));
    if (placed.length > 0) editFlow((flow) => withChanges(flow, signed));
    return placed.length > 0;
  } catch (error) {
    notifyOf(error);
    return false;
  }
}

/** Stores what the engine ties to its rows, as one step for undo. It says whether anything was stored. */
export const storeFix = (tying: Promise<Tied>): Promise<boolean> => noteSaving(store(tying));

/** An action that goes by the fixes, or takes the typed ones off the screen, and so saves those first. */
export const afterSaving =
  <Args extends unknown[]>(action: (...args: Args) => void) =>
  (...args: Args): void =>
    void saveTyped().then(() => action(...args));
