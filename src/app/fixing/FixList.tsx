import { type ReactElement, useMemo, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { changesOf, type Fix, fixesIn } from '../../flow/corrections';
import type { FlowNode } from '../../nodes/kind';
import { offerUndo } from '../state/undo-offer';
import { useUnused } from '../stewardship/use-unused';
import { Button } from '../ui/Button';
import { FixLine } from './Pieces';
import styles from './pieces.module.css';
import { ReasonDialog } from './ReasonDialog';

const AT_A_TIME = 50;

interface FixListProps extends Pick<Parameters<typeof FixLine>[0], 'verb' | 'hasKeys'> {
  /** The corrections among them are listed. */
  nodes: FlowNode[];
  onRemove: (fixes: Fix[]) => void;
}

/** It takes the focus from a line that is removed. */
export function FixList({ nodes, onRemove, ...look }: FixListProps): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  const [explained, setExplained] = useState<Fix>();
  const fixes = useMemo(() => fixesIn(nodes), [nodes]);
  const unused = useUnused(nodes, changesOf);
  const spentOf = (fix: Fix): Fix => ({ ...fix, changes: fix.changes.filter((change) => unused.has(change)) });
  return (
    <div className={styles.fixes} data-fixes tabIndex={-1}>
      {unused.size > 0 && (
        <Button
          title="They find nothing to change in the present files"
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.focus();
            onRemove(fixes.map(spentOf).filter(({ changes }) => changes.length > 0));
            offerUndo(`${counted(unused.size, 'correction was', 'corrections were')} removed.`);
          }}
        >
          Remove {counted(unused.size, 'that no longer applies', 'that no longer apply')}
        </Button>
      )}
      <ul aria-label="Corrections">
        {fixes.slice(0, most).map((fix) => (
          <FixLine
            key={JSON.stringify({ ...fix, changes: 0 })}
            fix={fix}
            unused={spentOf(fix).changes.length}
            onExplain={() => setExplained(fix)}
            onRemove={() => onRemove([fix])}
            {...look}
          />
        ))}
      </ul>
      {fixes.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(fixes.length - most)} left)
        </Button>
      )}
      {explained && (
        <ReasonDialog
          fix={explained}
          others={fixes.filter((fix) => fix !== explained && fix.reason === undefined)}
          onClose={() => setExplained(undefined)}
        />
      )}
    </div>
  );
}
