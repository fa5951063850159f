import { Check, CircleDashed } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { storeNoun } from '../../workspace/active.browser';
import { useUnsaved } from '../state/draft';
import { Status } from '../ui/Status';
import styles from './TopBar.module.css';

/** A save that is quicker than this does not make the words flicker. */
const NOTICEABLE = 300;

export function SaveState({ id }: { id: string }): ReactElement {
  const isBusy = useUnsaved((unsaved) => id in unsaved);
  const hasFailed = useUnsaved((unsaved) => unsaved[id]?.problem !== undefined);
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(isBusy), isBusy ? NOTICEABLE : 0);
    return () => clearTimeout(timer);
  }, [isBusy]);

  return (
    <output className={styles.saveState} aria-label="Save state" aria-busy={isBusy && !hasFailed}>
      {hasFailed ? (
        <Status tone="rejected">Not saved</Status>
      ) : (
        <>
          {isSlow ? <CircleDashed aria-hidden /> : <Check aria-hidden />}
          {isSlow ? 'Saving…' : `Saved in this ${storeNoun()}`}
        </>
      )}
    </output>
  );
}
