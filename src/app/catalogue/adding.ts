import { type Answers, unanswered } from '../../catalogue/blanks';
import type { Entry } from '../../catalogue/entry';
import { type Problem, problemOf } from '../../errors/sluice-error';
import { freshName, namedAnew, setFields } from '../../flow/edits';
import { Graph } from '../../flow/graph';
import { nameByColumn } from '../../flow/naming';
import { expectedSlot, type Slot } from '../../flow/wiring';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import type { RuleEffect } from '../../run/results';
import { engine } from '../engine/client';
import { flowRef, useFlow } from '../state/flow-store';
import { placeNodes, withNewNode } from '../state/node-actions';
import { nodeAtHand } from '../state/view-store';

/** Where a click on a palette entry would put a rule. */
export function slotForRule(): Slot {
  const graph = new Graph(useFlow.getState().flow);
  return expectedSlot(graph, 'constraint', graph.find(nodeAtHand()));
}

export interface TriedRule {
  rule?: FlowNode;
  effect?: RuleEffect;
  problem?: Problem;
}

/** What the filled-in rule would do after a node. */
export async function trialOf(entry: Entry, answers: Answers, after: string | undefined): Promise<TriedRule> {
  if (unanswered(entry.blanks, answers).length > 0) return {};
  try {
    const rule = { ...(await entry.make(answers)), name: entry.title };
    const [answer] = after === undefined ? [] : await engine().tryRules(flowRef(), after, [rule], { limit: 3 });
    return answer && 'cause' in answer ? { rule, problem: answer } : { rule, effect: answer };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export async function addRule(entry: Entry, answers: Answers): Promise<void> {
  const keys = await entry.make(answers);
  placeNodes((before) => {
    const { flow, names } = withNewNode(before, kindOf(keys), slotForRule());
    const [name = ''] = names;
    const named = freshName(before, nameByColumn({ ...keys, name }));
    return { flow: namedAnew(setFields(flow, name, keys), name, named), names: [named] };
  });
}
