import { useEffect, useEffectEvent, useState } from 'react';
import { flushSync } from 'react-dom';
import { alwaysReplacing, columnAt } from '../../flow/corrections';
import type { RowSelection, ErrorFilter, ValueGroup } from '../../run/fixing/listing';
import { engine } from '../engine/client';
import { editFlow } from '../state/flow-store';
import { noteTyped } from '../state/typed-edits';
import { signature } from '../state/user-name';
import { notify } from '../ui/notices';
import { storeFix } from './fixing';
import { type Tried, useSession, useTrial } from './session';

interface Draft {
  /** Which of the group's columns gets the value. */
  index: number;
  /** Missing until something is typed; '' empties the cells. */
  to?: string;
  choice: RowSelection;
  isAlways: boolean;
}

export interface ValueFix extends Draft {
  scope: ErrorFilter;
  column: string;
  was: string;
  /** How many rows are chosen. */
  count: number;
  tried: Tried;
  isSaving: boolean;
  set: (changed: Partial<Draft>) => void;
  /** Says whether a fix was stored. */
  save: () => Promise<boolean>;
}

const FRESH: Draft = { index: 0, to: undefined, choice: {}, isAlways: false };

/** The fix that is being made for one failing value. */
export function useValueFix(group: ValueGroup, search: string | undefined): ValueFix {
  const { of } = useSession();
  const [draft, setDraft] = useState(FRESH);
  const [isSaving, setSaving] = useState(false);
  const { rule, columns, cells, rows, corrected } = group;
  const [column = '', was = ''] = [columns[draft.index], cells[draft.index]];
  const scope = { value: { rule, columns, cells }, search };
  const chosen = { ...scope, ...(!draft.isAlways && draft.choice) };
  const count = chosen.only?.length ?? rows - corrected - (chosen.except?.length ?? 0);
  const tried = useTrial(chosen, draft.to === undefined ? undefined : { rule, column, was, to: draft.to });

  const { to } = draft;
  const isUnsaved = to !== undefined && to !== was && count > 0 && !isSaving;

  async function save(): Promise<boolean> {
    if (!isUnsaved) return false;
    flushSync(() => setSaving(true));
    if (draft.isAlways)
      editFlow((flow) =>
        alwaysReplacing(flow, rule, { column: columnAt(flow, rule, of.target, column), was, to, ...signature() }),
      );
    const isStored = draft.isAlways || (await storeFix(engine().tieFix(of, chosen, { rule, column, was, to })));
    setSaving(false);
    if (isStored) setDraft(FRESH);
    return isStored;
  }

  useEffect(() => (isUnsaved ? noteTyped(save) : undefined));
  // A search or another file takes the line away, and with it the choice of rows.
  const onGone = useEffectEvent(() => {
    if (isUnsaved) notify({ text: `The new value for ${column} ${was || 'empty'} was not saved.` });
  });
  useEffect(() => () => onGone(), []);

  const set = (changed: Partial<Draft>): void => setDraft((old) => ({ ...old, ...changed }));
  return { ...draft, scope, column, was, count, tried, isSaving, set, save };
}
