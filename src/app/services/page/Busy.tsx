import type { ReactElement } from 'react';
import { Button } from '../../ui/Button';
import { Status } from '../../ui/Status';

export function Busy({ label, onCancel }: { label: string; onCancel: () => void }): ReactElement {
  return (
    <>
      <output>
        <Status tone="unknown">{label}</Status>
      </output>
      <Button variant="link" onClick={onCancel}>
        Cancel
      </Button>
    </>
  );
}
