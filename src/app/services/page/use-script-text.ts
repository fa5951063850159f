import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ScriptRecord } from '../../../workspace/records';
import { saveScript, saveScriptOver } from '../../../workspace/registry.browser';
import { notifyOf } from '../../ui/notices';

interface ScriptText {
  source: string;
  /** Counts the times that another tab's text was taken over, after which the editor must open anew. */
  takeovers: number;
  /** Both tabs changed the script, and nothing typed here is saved until the user chooses. */
  hasClash: boolean;
  edit: (text: string) => void;
  keepMine: () => void;
  takeTheirs: () => void;
}

/** A script's text, saved as it is typed. It follows what another tab saves, and never writes over that unasked. */
export function useScriptText({ module, source: stored }: ScriptRecord): ScriptText {
  const [shown, setShown] = useState({ source: stored, takeovers: 0, hasClash: false });
  /** `saved` is the stored text that `typed` started from. */
  const texts = useRef({ typed: stored, saved: stored });
  const turn = useRef(Promise.resolve());

  async function settle(): Promise<void> {
    const { typed, saved } = texts.current;
    const now = await saveScriptOver(saved, { module, source: typed });
    if (now === typed) {
      texts.current.saved = now;
      setShown((was) => ({ ...was, hasClash: false }));
    } else if (now !== undefined && texts.current.typed === saved) {
      texts.current = { typed: now, saved: now };
      setShown(({ takeovers }) => ({ source: now, takeovers: takeovers + 1, hasClash: false }));
    } else setShown((was) => ({ ...was, hasClash: true }));
  }
  function inTurn(first?: () => unknown): void {
    turn.current = turn.current.then(first).then(settle).catch(notifyOf);
  }
  const follow = useEffectEvent(() => inTurn());
  useEffect(() => follow(), [stored]);

  return {
    ...shown,
    edit(text) {
      texts.current.typed = text;
      setShown((was) => ({ ...was, source: text }));
      inTurn();
    },
    keepMine: () => inTurn(() => saveScript({ module, source: texts.current.typed })),
    takeTheirs: () => inTurn(() => (texts.current.typed = texts.current.saved)),
  };
}
