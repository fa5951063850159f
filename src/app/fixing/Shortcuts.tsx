import { SpellCheck, WandSparkles } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { problemOf } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { Button } from '../ui/Button';
import { afterSaving } from './fixing';
import { ProposalsDialog } from './ProposalsDialog';
import { SpellingsDialog } from './SpellingsDialog';
import { cellsIn, type Proposed } from './use-proposals';
import styles from './values.module.css';

interface ShortcutsProps extends Proposed {
  /** The column whose spellings are shown first. */
  column?: string;
}

/** The ways to fix many values at once. */
export function Shortcuts({ found, isStale, error, column }: ShortcutsProps): ReactElement {
  const [open, setOpen] = useState<'proposals' | 'spellings'>();
  const cells = cellsIn(found?.proposals ?? []);
  const close = (): void => setOpen(undefined);
  return (
    <div className={styles.shortcuts}>
      {cells > 0 && (
        <Button icon={WandSparkles} disabled={isStale} onClick={() => setOpen('proposals')}>
          Review proposed values for {counted(cells, 'cell')}
        </Button>
      )}
      {!!error && <span>No values are proposed. {problemOf(error).cause}</span>}
      {!found && isStale && <span>Looking for likely values…</span>}
      <Button variant="quiet" icon={SpellCheck} onClick={afterSaving(() => setOpen('spellings'))}>
        Group spellings
      </Button>
      {open === 'proposals' && found && <ProposalsDialog found={found} onClose={close} />}
      {open === 'spellings' && <SpellingsDialog first={column} onClose={close} />}
    </div>
  );
}
