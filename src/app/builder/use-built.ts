import { useMemo, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Parsed } from '../editor/use-parsed';
import { blankGroup, type Group, groupOf, isFinished, sqlOf } from './model';

/** The view that conditions open in: the one chosen last. */
export const useSqlPreference = create<{ wantsSql: boolean }>()(
  persist((): { wantsSql: boolean } => ({ wantsSql: false }), { name: 'sluice-condition-view' }),
);

/** Unfinished conditions by their SQL, which does not parse, so that an undo or a later visit finds them again. */
const unfinished = new Map<string, Group>();

interface Built {
  /** Missing where the builder cannot show the text. While the text is being read, it is the one before. */
  group?: Group;
  isKnown: boolean;
  build: (group: Group) => void;
}

/** A condition's text as the builder shows it. What was built stays as it was typed for as long as it gives that text. */
export function useBuilt(text: string, parsed: Parsed | undefined, onText: (text: string) => void): Built {
  const [draft, setDraft] = useState<{ text: string; group: Group }>();
  const read = useMemo(() => parsed?.expr && groupOf(parsed.text, parsed.expr), [parsed]);
  const own = draft?.text === text ? draft.group : text.trim() === '' ? blankGroup() : unfinished.get(text);
  return {
    group: own ?? read,
    isKnown: own !== undefined || parsed?.text === text,
    build(group) {
      const built = sqlOf(group);
      if (!isFinished(group)) unfinished.set(built, group);
      setDraft({ text: built, group });
      if (built !== text) onText(built);
    },
  };
}
