import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { Note } from '../inspector/fields/Frame';
import { useAnalysis } from '../state/analysis-store';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/dialogs';
import { notifyOf } from '../ui/notices';
import { Status } from '../ui/Status';
import styles from './duplicates.module.css';

async function openReview(name: string): Promise<void> {
  const { ReviewDialog } = await import('./ReviewDialog');
  openDialog((close) => <ReviewDialog name={name} onClose={close} />);
}

/** The groups of a node that finds duplicates. Any other has none. */
export function FoundGroups({ node }: { node: FlowNode }): ReactElement | null {
  const found = useAnalysis(({ analysis }) => analysis.counts[node.name]?.duplicates);
  if (!found) return null;
  const { groups, rows, doubtful, areColumnsTooFew } = found;
  return (
    <>
      <div className={styles.found}>
        <div>
          <strong>
            {groups > 0 ? `${counted(rows, 'row')} in ${counted(groups, 'group')}` : 'No duplicates found'}
          </strong>
          {doubtful > 0 && <Status tone="warned">{counted(doubtful, 'group is', 'groups are')} doubtful</Status>}
        </div>
        {groups > 0 && (
          <Button
            variant={doubtful > 0 ? 'primary' : 'plain'}
            onClick={() => void openReview(node.name).catch(notifyOf)}
          >
            Review
          </Button>
        )}
      </div>
      {areColumnsTooFew && (
        <Note>These columns are too few to be sure: two different things may agree in all of them. Tick another.</Note>
      )}
    </>
  );
}
