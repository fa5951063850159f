import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { counted } from '../../../errors/wording';
import { mapNodes, withFields } from '../../../flow/edits';
import { condition, written } from '../../../nodes/condition';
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
import { swappedBounds } from './swapped-bounds';

interface Advice {
  of: FlowNode;
  cause: string;
  remedy: string;
  action: string;
  mended: FlowNode;
}

async function adviceToSwap(rule: FlowNode): Promise<Advice | undefined> {
  const { key, text } = written(rule);
  const swap = rule.kind === condition.kind && (await swappedBounds(text));
  if (!swap) return undefined;
  const cause = `The lowest value, ${swap.low}, is above the highest, ${swap.high}.`;
  const mended = withFields(rule, { [key]: swap.text });
  return { of: rule, cause, remedy: 'No value lies between them.', action: 'Swap them', mended };
}

async function adviceToFlip(rule: FlowNode, failed: number): Promise<Advice | undefined> {
  const mended = await flipped(rule);
  const [effect] = mended ? await engine().tryRules(flowRef(), rule.name, [mended], { limit: 0 }) : [];
  if (!mended || !effect || !('failed' in effect) || effect.failed >= failed / 2) return undefined;
  const cause = 'Nearly every row fails. Is the rule the wrong way round?';
  const remedy = `Flipped, it would fail ${counted(effect.failed, 'row')}.`;
  return { of: rule, cause, remedy, action: 'Flip the rule', mended };
}

/** Once the typing has paused, asks about swapped bounds, or else about a rule that would fail far fewer rows if flipped. */
export function WrongWay({ rule, effect }: { rule: FlowNode; effect: RuleEffect }): ReactNode {
  // A rule with a problem has its remedy beside the field.
  const isSound = useAnalysis(
    ({ fresh, analysis }) => fresh && !analysis.problems.some(({ node, field }) => node === rule.name && field),
  );
  const failed = failsNearlyAll(effect) ? effect.failed : undefined;
  const { value: advice, isWaiting } = useLoaded(
    useMemo(() => {
      if (!isSound) return undefined;
      return async () => (await adviceToSwap(rule)) ?? (failed ? adviceToFlip(rule, failed) : undefined);
    }, [isSound, rule, failed]),
  );
  if (!isSound || isWaiting || advice?.of !== rule) return null;
  const mend = (): void => {
    editFlow((flow) => mapNodes(flow, (node) => (node === rule ? advice.mended : node)));
    reveal(rule.name, 'where');
  };
  return (
    <ProblemText isCalm cause={advice.cause} remedy={advice.remedy}>
      <Button icon={ArrowLeftRight} onClick={mend}>
        {advice.action}
      </Button>
    </ProblemText>
  );
}
