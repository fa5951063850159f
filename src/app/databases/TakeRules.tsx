import type { ReactElement } from 'react';
import type { TableLayout } from '../../connectors/link';
import type { Omission } from '../../errors/omission';
import { counted, formatCount } from '../../errors/wording';
import type { Added } from '../../flow/copies';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import { twinOf, usualSlot, withRule, withTarget } from '../column-rules/placing';
import { Omissions } from '../contracts/Omissions';
import { engine } from '../engine/client';
import { copyFor } from '../state/copies';
import { flowRef } from '../state/flow-store';
import { placeNodes } from '../state/node-actions';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openDialog } from '../ui/dialogs';
import { Status } from '../ui/Status';
import { constraintsOf } from './constraints';
import styles from './databases.module.css';

function withRules(before: Flow, source: string, rules: readonly FlowNode[]): Added {
  let [flow, last] = [before, source];
  for (const rule of rules) {
    const graph = new Graph(flow);
    const added = withRule(flow, rule, usualSlot(graph, graph.find(source) as FlowNode));
    [flow, last] = [added.flow, added.names[0] ?? last];
  }
  return { flow: withTarget(flow, last), names: [source] };
}

interface Props {
  source: FlowNode;
  taken: { rule: FlowNode; failed: number }[];
  omissions: Omission[];
  /** How many of them the flow has already. */
  known: number;
  onClose: () => void;
}

function TakeRules({ source, taken, omissions, known, onClose }: Props): ReactElement {
  const { layout, isPartial } = copyFor(source) ?? {};
  function add(): void {
    onClose();
    placeNodes((flow) =>
      withRules(
        flow,
        source.name,
        taken.map(({ rule }) => rule),
      ),
    );
  }
  const found =
    taken.length > 0
      ? `Each shows the rows that break it in the ${isPartial ? 'sample' : 'copy'}.`
      : 'There are none to add.';
  const actions = (
    <>
      <Button onClick={onClose}>{taken.length > 0 ? 'Cancel' : 'Close'}</Button>
      {taken.length > 0 && (
        <Button variant="primary" onClick={add}>
          Add {counted(taken.length, 'rule')}
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      title={`The constraints of ${layout?.name}`}
      description={`${found}${known > 0 ? ` The flow has ${known} already.` : ''}`}
      {...{ actions, onClose }}
    >
      <ul aria-label="Rules" className={styles.rules}>
        {taken.map(({ rule, failed }, index) => (
          <li key={index}>
            <span>{kindOf(rule).summary(rule)}</span>{' '}
            <Status tone={failed > 0 ? 'rejected' : 'passed'}>{formatCount(failed)}</Status>
          </li>
        ))}
      </ul>
      <Omissions title="Not taken" omissions={omissions} />
    </Dialog>
  );
}

/** Tries each of the constraints of a source's table on its copy, and offers those that Sluice can check. */
export async function offerRules(source: FlowNode): Promise<void> {
  const of = flowRef();
  const neighbours = of.flow.nodes.flatMap((node) => {
    const layout = hasRole(node, 'source') && node.connection === source.connection && copyFor(node)?.layout;
    return layout ? { name: node.name, layout } : [];
  });
  const { rules, omissions } = constraintsOf(copyFor(source)?.layout as TableLayout, neighbours);
  const graph = new Graph(of.flow);
  const fresh = rules.filter((rule) => !twinOf(graph, graph.find(source.name) ?? source, rule));
  const effects = await engine().tryRules(of, source.name, fresh, { limit: 0 });
  const taken: Props['taken'] = [];
  for (const [i, effect] of effects.entries()) {
    const rule = fresh[i] as FlowNode;
    if ('cause' in effect)
      omissions.push({ name: rule.name, reason: `${kindOf(rule).summary(rule)}. ${effect.cause}` });
    else taken.push({ rule, failed: effect.failed });
  }
  openDialog((close) => (
    <TakeRules {...{ source, taken, omissions }} known={rules.length - fresh.length} onClose={close} />
  ));
}
