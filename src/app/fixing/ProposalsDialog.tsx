import { type ReactElement, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { MOST_TIED_CELLS } from '../../run/fixing/limits';
import type { Proposals } from '../../run/fixing/proposals';
import { engine } from '../engine/client';
import { offerUndo } from '../state/undo-offer';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { storeFix } from './fixing';
import { WasTo } from './Pieces';
import { Doubtful, ReviewTable, useTicks } from './ReviewTable';
import { useSession } from './session';
import { cellsIn } from './use-proposals';

/** The likely right values, to go through and take at once. */
export function ProposalsDialog({ found, onClose }: { found: Proposals; onClose: () => void }): ReactElement {
  const { of } = useSession();
  const [{ proposals, isPartial }] = useState(found);
  const ticks = useTicks(proposals);
  const [isSaving, setSaving] = useState(false);
  const cells = cellsIn(ticks.taken);
  const take = async (): Promise<void> => {
    setSaving(true);
    const edits = ticks.taken.flatMap(({ rule: at, column, to, rows }) => rows.map((n) => ({ at, n, column, to })));
    const isStored = await storeFix(engine().tieEdits(of, edits));
    if (isStored) offerUndo('The proposed values were stored as corrections.');
    onClose();
  };
  const more = isPartial
    ? ` These are the first ${formatCount(MOST_TIED_CELLS)} cells; take them and check again for more.`
    : '';
  return (
    <Dialog
      wide
      title="Proposed values"
      description={`The ticked ones become corrections of these rows. Doubtful ones come last, and are not ticked.${more}`}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" disabled={cells === 0 || isSaving} onClick={() => void take()}>
            {isSaving ? 'Fixing…' : `Fix ${counted(cells, 'cell')}`}
          </Button>
        </>
      }
    >
      <ReviewTable
        label="Proposed values"
        headings={['Column', 'Change', 'Rows', 'Why']}
        items={proposals}
        ticks={ticks}
        nameOf={({ column, was, to }) => `${column}: ${was || 'empty'} to ${to || 'empty'}`}
      >
        {({ column, was, to, rows, why, isSure }) => (
          <>
            <td data-short>{column}</td>
            <td>
              <WasTo was={was} to={to} />
            </td>
            <td data-short>{formatCount(rows.length)}</td>
            <td>{isSure ? why : <Doubtful>{why}</Doubtful>}</td>
          </>
        )}
      </ReviewTable>
    </Dialog>
  );
}
