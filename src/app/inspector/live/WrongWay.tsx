import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { counted } from '../../../errors/wording';
import { mapNodes } from '../../../flow/edits';
import type { FlowNode } from '../../../nodes/kind';
import type { RuleEffect } from '../../../run/results';
import { engine } from '../../engine/client';
import { useLoaded } from '../../results/use-loaded';
import { useAnalysis } from '../../state/analysis-store';
import { editFlow, flowRef } from '../../state/flow-store';
import { reveal } from '../../state/view-store';
import { Button } from '../../ui/Button';
import { ProblemText } from '../ProblemNote';
import { failsNearlyAll, flipped } from './flip';

async function tryFlipped(rule: FlowNode): Promise<{ of: FlowNode; other: FlowNode; failed: number } | undefined> {
  const other = await flipped(rule);
  const [effect] = other ? await engine().tryRules(flowRef(), rule.name, [other], { limit: 0 }) : [];
  return other && effect && 'failed' in effect ? { of: rule, other, failed: effect.failed } : undefined;
}

/** Asks about a rule that fails nearly every row, once the typing has paused and if the other way round fails fewer. */
export function WrongWay({ rule, effect }: { rule: FlowNode; effect: RuleEffect }): ReactNode {
  const isSuspect = useAnalysis(({ fresh }) => fresh) && failsNearlyAll(effect);
  const { value: tried } = useLoaded(
    useMemo(() => (isSuspect ? () => tryFlipped(rule) : undefined), [isSuspect, rule]),
  );
  if (!isSuspect || tried?.of !== rule || tried.failed >= effect.failed / 2) return null;
  const flip = (): void => {
    editFlow((flow) => mapNodes(flow, (node) => (node === rule ? tried.other : node)));
    reveal(rule.name, 'where');
  };
  return (
    <ProblemText
      isCalm
      cause="Nearly every row fails. Is the rule the wrong way round?"
      remedy={`Flipped, it would fail ${counted(tried.failed, 'row')}.`}
    >
      <Button icon={ArrowLeftRight} onClick={flip}>
        Flip the rule
      </Button>
    </ProblemText>
  );
}
