import { Wrench } from 'lucide-react';
import type { ReactElement } from 'react';
import { own, type Panel } from '../results/panel';
import { useAnalysis } from '../state/analysis-store';
import { mend } from '../state/view-store';
import { Button } from '../ui/Button';

/** Set from a press until the designer is back, when the button takes the focus again. */
let isAway = false;

function regainFocus(button: HTMLButtonElement | null): void {
  if (!button || !isAway) return;
  isAway = false;
  if (document.activeElement === document.body) button.focus();
}

function leave(target: string, rule?: string): void {
  isAway = true;
  mend(target, rule);
}

/** It is there whenever the flow as it stands has errors, run or not. */
export function FixButton({ panel: { graph, target = '', table } }: { panel: Panel }): ReactElement | null {
  const end = graph.find(target);
  const path = end ? graph.path(end) : [];
  const hasErrors = useAnalysis(({ analysis }) => path.some(({ name }) => own(analysis.counts, name)?.violations));
  if (!hasErrors) return null;
  return (
    <Button icon={Wrench} ref={regainFocus} onClick={() => leave(target, table?.rule)}>
      Fix errors
    </Button>
  );
}
