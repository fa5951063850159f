import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { startRun, useRun } from '../state/run-store';
import { Button } from '../ui/Button';

export function RunStatusLine(): ReactElement {
  return <output>{useRun((state) => state.progress?.label)}</output>;
}

export function RunButton(): ReactElement {
  return (
    <Button variant="primary" icon={Play} onClick={() => void startRun()}>
      Run
    </Button>
  );
}
