import dagre from '@dagrejs/dagre';
import type { Position } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { type Block, CARD_HEIGHT, pathTo } from './blocks';
import { bottom, boundsOf, centre, gaps, type Rect, right } from './geometry';

export const WIRE_LENGTH = 68;
const SHORTEST_WIRE = 44;
const MARGIN = 20;
/** From the foot of a path to the top of its error table. */
const ERROR_DROP = 28;

export interface Placed extends Block {
  rect: Rect;
  /** A target's error table. */
  errors?: Rect;
}

/** A `position` is where the wire enters, so that wires stay straight when a checkpoint grows. */
const storedPosition = (block: Block): Position | undefined => block.nodes.find((node) => node.position)?.position;

/** The room of the straight line that a block stands in: its tallest block, and below that any error table. */
function laneOf(block: Block): { height: number; below: number } {
  const line = [block];
  for (let at = block; at.input?.fed[0] === at; at = at.input) line.push(at.input);
  for (let at = block.fed[0]; at; at = at.fed[0]) line.push(at);
  const hasTarget = line.some(({ first }) => hasRole(first, 'target'));
  return { height: Math.max(...line.map(({ height }) => height)), below: hasTarget ? ERROR_DROP + CARD_HEIGHT : 0 };
}

function tidyPositions(blocks: readonly Block[]): Map<Block, Position> {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'LR', align: 'UL', ranksep: WIRE_LENGTH, nodesep: 3 * MARGIN });
  const ids = new Map(blocks.map((block, index) => [block, `b${index}`]));
  for (const [block, id] of ids) {
    const { height, below } = laneOf(block);
    graph.setNode(id, { width: block.width, height: height + below });
    const from = block.input && ids.get(block.input);
    if (from) graph.setEdge(from, id, {});
  }
  dagre.layout(graph, { disableOptimalOrderHeuristic: true });
  return new Map(
    [...ids].map(([block, id]) => {
      const { x, y } = graph.node(id) as Position;
      return [block, { x: Math.round(x - block.width / 2), y: Math.round(y - laneOf(block).below / 2) }];
    }),
  );
}

function movedClear(wanted: Rect, taken: readonly Rect[]): Rect {
  const column = taken.filter((other) => gaps(other, wanted).x < MARGIN).sort((a, b) => a.y - b.y);
  return column.reduce(
    (rect, other) => (gaps(other, rect).y < MARGIN ? { ...rect, y: bottom(other) + MARGIN } : rect),
    wanted,
  );
}

/** For a block with no position: after its input, else before what it feeds, else under everything. */
function freePosition(block: Block, input: Rect | undefined, taken: readonly Rect[]): Position {
  if (input) return { x: right(input) + WIRE_LENGTH, y: centre(input).y };
  const next = block.fed[0] && storedPosition(block.fed[0]);
  if (next) return { x: next.x - WIRE_LENGTH - block.width, y: next.y };
  const all = taken.length > 0 ? boundsOf(taken) : { x: 0, y: 0, width: 0, height: 0 };
  return { x: all.x, y: bottom(all) + 2 * MARGIN + block.height / 2 };
}

/** Places every block and error table so that none overlaps another. A flow with no positions is laid out whole. */
export function layOut(blocks: readonly Block[]): Placed[] {
  const tidy = blocks.some(storedPosition) || blocks.length === 0 ? undefined : tidyPositions(blocks);
  const rects = new Map<Block, Rect>();
  const pushed = new Set<Block | undefined>();
  const taken: Rect[] = [];
  const take = (wanted: Rect): Rect => {
    const rect = movedClear(wanted, taken);
    taken.push(rect);
    return rect;
  };

  return blocks.map((block) => {
    const { width, height } = block;
    const input = block.input && rects.get(block.input);
    const given = tidy?.get(block) ?? storedPosition(block);
    const { x, y } = given ?? freePosition(block, input, taken);
    const wanted = { x, y: y - height / 2, width, height };
    const isInLine = input && gaps(input, wanted).y < 0 && (pushed.has(block.input) || right(wanted) > input.x);
    if (isInLine && x < right(input) + SHORTEST_WIRE) wanted.x = right(input) + WIRE_LENGTH;
    if (wanted.x !== given?.x) pushed.add(block);
    const rect = take(wanted);
    rects.set(block, rect);
    if (!hasRole(block.first, 'target')) return { ...block, rect };
    const foot = Math.max(...pathTo(block).map((other) => bottom(rects.get(other) ?? rect)));
    return { ...block, rect, errors: take({ ...rect, y: foot + ERROR_DROP }) };
  });
}
