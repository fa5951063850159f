import { useState } from 'react';

/**
 * The text of a field whose value is a tidied form of what was typed. The typing stays as it is for as long as the
 * value is the one that it left; after an undo, the field shows `printed` again.
 */
export function useDraft(printed: string): [text: string, keep: (typed: string, printedAs: string) => void] {
  const [draft, setDraft] = useState<{ typed: string; printedAs: string }>();
  return [draft?.printedAs === printed ? draft.typed : printed, (typed, printedAs) => setDraft({ typed, printedAs })];
}
