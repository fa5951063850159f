import type { ReactElement } from 'react';
import shared from '../services/services.module.css';
import { Button } from '../ui/Button';

export function TableLinks({ onChange, onFile }: Record<'onChange' | 'onFile', () => void>): ReactElement {
  return (
    <span className={shared.row}>
      <Button variant="link" onClick={onChange}>
        Change
      </Button>
      <Button variant="link" onClick={onFile}>
        Use a file
      </Button>
    </span>
  );
}
