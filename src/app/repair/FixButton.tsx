import { Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { own, type Panel } from '../results/panel';
import { useAnalysis } from '../state/analysis-store';
import { mend } from '../state/view-store';
import { Button } from '../ui/Button';

/** It is there whenever the flow as it stands has errors, run or not. */
export function FixButton({ panel: { target = '', table } }: { panel: Panel }): ReactElement | null {
  const hasErrors = useAnalysis(({ analysis }) => Boolean(own(analysis.accounts, target)?.violations));
  if (!hasErrors) return null;
  return (
    <Button icon={Wrench} onClick={() => mend(target, table?.rule)}>
      Fix errors
    </Button>
  );
}
