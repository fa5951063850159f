import { Copy, ListFilter } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notify } from '../ui/notices';
import { CellText } from './CellText';

interface CellDialogProps {
  label: string;
  text: string | null;
  onFilter?: () => void;
  onClose: () => void;
}

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ text: 'Copied.' });
  } catch {
    notify({ text: 'This browser does not let the page copy. Select the text and copy it by hand.', isProblem: true });
  }
}

/** All of one cell. */
export function CellDialog({ label, text, onFilter, onClose }: CellDialogProps): ReactElement {
  const actions = (
    <>
      <Button icon={Copy} onClick={() => void copyText(text ?? '')}>
        Copy
      </Button>
      {onFilter && (
        <Button icon={ListFilter} onClick={onFilter}>
          Only rows with this value
        </Button>
      )}
      <Button variant="primary" onClick={onClose}>
        Close
      </Button>
    </>
  );
  return (
    <Dialog
      title={label}
      description={counted(Array.from(text ?? '').length, 'character')}
      actions={actions}
      onClose={onClose}
    >
      <CellText text={text} whole />
    </Dialog>
  );
}
