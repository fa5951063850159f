import { SpellCheck, WandSparkles } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import type { Proposals } from '../../run/mending/proposals';
import { Button } from '../ui/Button';
import { afterSaving } from './fixing';
import { cellsIn, ProposalsDialog } from './ProposalsDialog';
import { SpellingsDialog } from './SpellingsDialog';
import styles from './values.module.css';

interface ShortcutsProps {
  found?: Proposals;
  /** Whether `found` is from before the last fix. */
  isStale: boolean;
  /** The column whose spellings are shown first. */
  column?: string;
}

/** The ways to fix many values at once. */
export function Shortcuts({ found, isStale, column }: ShortcutsProps): ReactElement {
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
      <Button variant="quiet" icon={SpellCheck} onClick={afterSaving(() => setOpen('spellings'))}>
        Group spellings
      </Button>
      {open === 'proposals' && found && <ProposalsDialog found={found} onClose={close} />}
      {open === 'spellings' && <SpellingsDialog first={column} onClose={close} />}
    </div>
  );
}
