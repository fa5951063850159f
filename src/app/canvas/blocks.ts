import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import { errorTableName } from '../../nodes/target';

export const CARD_HEIGHT = 108;
export const CHECKPOINT = { width: 252, head: 38, foot: 32, padding: 6, ruleHeight: 48, rulePitch: 52 };

const CARD_WIDTH = { least: 124, most: 204, perLetter: 8.6, padding: 22 };

/** What is laid out as one: a card, or a checkpoint with its rules. */
export interface Block {
  nodes: FlowNode[];
  first: FlowNode;
  last: FlowNode;
  isCheckpoint: boolean;
  width: number;
  height: number;
  input?: Block;
  fed: Block[];
}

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

function cardSize(node: FlowNode): Pick<Block, 'width' | 'height'> {
  const title = hasRole(node, 'target') ? errorTableName(node.name) : node.name;
  const wanted = Math.max(title.length, kindOf(node).label.length) * CARD_WIDTH.perLetter + CARD_WIDTH.padding;
  const width = Math.min(Math.max(wanted, CARD_WIDTH.least), CARD_WIDTH.most);
  return { width: 2 * Math.round(width / 2), height: CARD_HEIGHT };
}

const checkpointSize = (rules: number): Pick<Block, 'width' | 'height'> => ({
  width: CHECKPOINT.width,
  height: CHECKPOINT.head + rules * CHECKPOINT.rulePitch + CHECKPOINT.foot,
});

/** Every node in exactly one block. A block comes after the one that feeds it, and a loop is cut open. */
export function blocksOf(graph: Graph): Block[] {
  const blocks: Block[] = [];
  const seen = new Set<FlowNode>();
  const visit = (first: FlowNode, input?: Block): void => {
    if (seen.has(first)) return;
    const isCheckpoint = hasRole(first, 'constraint');
    const nodes: FlowNode[] = [];
    for (let at: FlowNode | undefined = first; at && !seen.has(at); at = isCheckpoint ? nextInStack(graph, at) : at) {
      seen.add(at);
      nodes.push(at);
    }
    const size = isCheckpoint ? checkpointSize(nodes.length) : cardSize(first);
    const block: Block = { nodes, first, last: nodes.at(-1) ?? first, isCheckpoint, ...size, input, fed: [] };
    blocks.push(block);
    input?.fed.push(block);
    for (const node of nodes.toReversed()) for (const next of graph.fed(node)) visit(next, block);
  };
  const { nodes } = graph.flow;
  for (const node of [...nodes.filter((start) => !graph.input(start)), ...nodes]) visit(node);
  return blocks;
}

/** From the start of its path to the block itself. */
export function pathTo(block: Block): Block[] {
  const path: Block[] = [];
  for (let at: Block | undefined = block; at; at = at.input) path.push(at);
  return path.reverse();
}
