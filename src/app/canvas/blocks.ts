import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import { errorTableName } from '../../nodes/target';
import { CARD_HEIGHT } from './geometry';

export const CHECKPOINT = { width: 264, head: 35, foot: 28, padding: 6, ruleHeight: 40, rulePitch: 43 };

const TARGET_HEIGHT = 46;
const CARD_WIDTH = { least: 144, leastOfTarget: 196, most: 236, perLetter: 8.8, padding: 44 };

/** What is laid out as one: a card, or a checkpoint with its rules. */
export interface Block {
  nodes: FlowNode[];
  first: FlowNode;
  last: FlowNode;
  isCheckpoint: boolean;
  /** A checkpoint that shows only its totals. */
  isFolded: boolean;
  width: number;
  height: number;
  inputs: Block[];
  fed: Block[];
}

type Size = Pick<Block, 'width' | 'height'>;

const rulesAfter = (graph: Graph, node: FlowNode): FlowNode[] =>
  graph.fed(node).filter((next) => hasRole(next, 'constraint'));

/** Where rules branch, the branch with the most rules stays in the stack. */
function nextInStack(graph: Graph, rule: FlowNode): FlowNode | undefined {
  const size = (start: FlowNode): number => {
    const reached = new Set([start]);
    for (const at of reached) for (const next of rulesAfter(graph, at)) reached.add(next);
    return reached.size;
  };
  return rulesAfter(graph, rule).sort((a, b) => size(b) - size(a))[0];
}

function cardSize(node: FlowNode): Size {
  const { least, leastOfTarget, most, perLetter, padding } = CARD_WIDTH;
  const isTarget = hasRole(node, 'target');
  const title = isTarget ? errorTableName(node.name) : node.name;
  const wanted = Math.max(title.length, kindOf(node).label.length) * perLetter + padding;
  const width = Math.min(Math.max(wanted, isTarget ? leastOfTarget : least), most);
  return { width: 2 * Math.round(width / 2), height: isTarget ? TARGET_HEIGHT : CARD_HEIGHT };
}

const checkpointSize = (rules: number, isFolded: boolean): Size => ({
  width: CHECKPOINT.width,
  height: isFolded ? CARD_HEIGHT : CHECKPOINT.head + rules * CHECKPOINT.rulePitch + CHECKPOINT.foot,
});

/**
 * Every node in exactly one block. A block comes after all that feed it, and a loop is cut open. A checkpoint is folded
 * if any of its rules is among `folded`.
 */
export function blocksOf(graph: Graph, folded: ReadonlySet<string> = new Set()): Block[] {
  const blockOf = new Map<FlowNode, Block>();
  const visit = (first: FlowNode): void => {
    if (blockOf.has(first)) return;
    const isCheckpoint = hasRole(first, 'constraint');
    const stack = new Set([first]);
    for (const at of stack) {
      const next = isCheckpoint && nextInStack(graph, at);
      if (next && !blockOf.has(next)) stack.add(next);
    }
    const nodes = [...stack];
    const isFolded = isCheckpoint && nodes.some(({ name }) => folded.has(name));
    const size = isCheckpoint ? checkpointSize(nodes.length, isFolded) : cardSize(first);
    const inputs = [...new Set(graph.inputs(first).flatMap((input) => blockOf.get(input) ?? []))];
    const block: Block = {
      nodes,
      first,
      last: nodes.at(-1) ?? first,
      isCheckpoint,
      isFolded,
      ...size,
      inputs,
      fed: [],
    };
    for (const node of nodes) blockOf.set(node, block);
    for (const input of inputs) input.fed.push(block);
    for (const next of nodes.toReversed().flatMap((node) => graph.fed(node)))
      if (graph.inputs(next).every((input) => blockOf.has(input))) visit(next);
  };
  const { nodes } = graph.flow;
  for (const node of [...nodes.filter((start) => graph.inputs(start).length === 0), ...nodes]) visit(node);
  return [...new Set(blockOf.values())];
}

/** The block, and all whose rows reach it. */
export function withUpstream(block: Block): Block[] {
  const reached = new Set([block]);
  for (const at of reached) for (const input of at.inputs) reached.add(input);
  return [...reached];
}
