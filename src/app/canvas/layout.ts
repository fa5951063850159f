import type { Position } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import type { Block } from './blocks';
import { bottom, boundsOf, gaps, inlet, type Rect, right, shifted } from './geometry';

export const WIRE_LENGTH = 68;
const SHORTEST_WIRE = 44;
/** The least room between two blocks. A wire fits through it. */
const MARGIN = 16;
const ERROR_TABLE = { gap: 4, height: 44 };

export interface Placed extends Block {
  rect: Rect;
  /** A target's error table. */
  errors?: Rect;
}

/** A `position` is where the wire enters, so that wires stay straight when a checkpoint grows or folds. */
const storedPosition = (block: Block): Position | undefined => block.nodes.find((node) => node.position)?.position;

function placed(block: Block, { x, y }: Position): Placed {
  const size = { width: block.width, height: block.height };
  const rect = { x, y: y - inlet({ x, y: 0, ...size }).y, ...size };
  if (!hasRole(block.first, 'target')) return { ...block, rect };
  return { ...block, rect, errors: { ...rect, y: bottom(rect) + ERROR_TABLE.gap, height: ERROR_TABLE.height } };
}

const boxesOf = ({ rect, errors }: Placed): Rect[] => (errors ? [rect, errors] : [rect]);

/** Blocks on one straight wire, from left to right. Each joins the first of its inputs that it `continues`. */
function linesOf(blocks: readonly Block[], continues: (input: Block, block: Block) => boolean): Block[][] {
  const lines: Block[][] = [];
  const endingIn = new Map<Block, Block[]>();
  for (const block of blocks) {
    const input = block.inputs.find((other) => endingIn.has(other) && continues(other, block));
    const line = (input && endingIn.get(input)) ?? [];
    if (input) endingIn.delete(input);
    else lines.push(line);
    line.push(block);
    endingIn.set(block, line);
  }
  return lines;
}

/** Each block stands one column after its furthest input, and each line below those before it. */
function tidy(blocks: readonly Block[]): Placed[] {
  const columns = new Map<Block, number>();
  const widths: number[] = [];
  for (const block of blocks) {
    const column = Math.max(-1, ...block.inputs.map((input) => columns.get(input) ?? 0)) + 1;
    columns.set(block, column);
    widths[column] = Math.max(widths[column] ?? 0, block.width);
  }
  const lefts = [0];
  for (const width of widths) lefts.push((lefts.at(-1) ?? 0) + width + WIRE_LENGTH);

  const taken: Rect[] = [];
  return linesOf(blocks, () => true).flatMap((line) => {
    const at = (y: number): Placed[] =>
      line.map((block) => placed(block, { x: lefts[columns.get(block) ?? 0] ?? 0, y }));
    const own = boundsOf(at(0).flatMap(boxesOf));
    const top = taken.reduce((y, box) => (right(box) > own.x ? Math.max(y, bottom(box) + MARGIN) : y), 0);
    const done = at(top - own.y);
    taken.push(...done.flatMap(boxesOf));
    return done;
  });
}

/** For a block with no position: after its inputs, else before what it feeds, else under everything. */
function freePosition(block: Block, inputs: readonly Rect[], others: readonly Placed[]): Position {
  if (inputs[0]) return { x: right(boundsOf(inputs)) + WIRE_LENGTH, y: inlet(inputs[0]).y };
  const next = block.fed[0] && storedPosition(block.fed[0]);
  if (next) return { x: next.x - WIRE_LENGTH - block.width, y: next.y };
  const all = others.length > 0 ? boundsOf(others.flatMap(boxesOf)) : { x: 0, y: 0, width: 0, height: 0 };
  return inlet({ ...block, x: all.x, y: bottom(all) + MARGIN });
}

/** Where the blocks were put. One that has come between two others pushes the rest along. */
function asStored(blocks: readonly Block[]): Map<Block, Placed> {
  const places = new Map<Block, Placed>();
  const pushed = new Set<Block>();
  for (const block of blocks) {
    const given = storedPosition(block);
    const inputs = block.inputs.flatMap((input) => places.get(input)?.rect ?? []);
    let place = placed(block, given ?? freePosition(block, inputs, [...places.values()]));
    for (const input of block.inputs) {
      const [{ rect }, before] = [place, places.get(input)?.rect];
      const isInLine = before && gaps(before, rect).y < 0 && (pushed.has(input) || right(rect) > before.x);
      if (isInLine && rect.x < right(before) + SHORTEST_WIRE)
        place = placed(block, { x: right(before) + WIRE_LENGTH, y: inlet(rect).y });
    }
    if (place.rect.x !== given?.x) pushed.add(block);
    places.set(block, place);
  }
  return places;
}

function movedClear(line: Placed[], taken: readonly Rect[]): Placed[] {
  // The steps down that would bring a box of the line too near one that is there.
  const barred = line
    .flatMap(boxesOf)
    .flatMap((box) =>
      taken
        .filter((other) => gaps(other, box).x < MARGIN)
        .map((other) => ({ from: other.y - MARGIN - bottom(box), to: bottom(other) + MARGIN - box.y })),
    )
    .sort((a, b) => a.from - b.from);
  const y = barred.reduce((step, { from, to }) => (step > from && step < to ? to : step), 0);
  return line.map((block) => placed(block, shifted(inlet(block.rect), { x: 0, y })));
}

/** A line that is in the way of a higher one moves down whole, and so stays straight. */
function arranged(blocks: readonly Block[]): Placed[] {
  const places = asStored(blocks);
  const isStraight = (input: Block, block: Block): boolean => {
    const [from, to] = [places.get(input)?.rect, places.get(block)?.rect];
    return !!from && !!to && inlet(from).y === inlet(to).y && to.x >= right(from) + MARGIN;
  };
  const level = ([first]: Placed[]): number => (first ? inlet(first.rect).y : 0);
  const taken: Rect[] = [];
  return linesOf(blocks, isStraight)
    .map((line) => line.flatMap((block) => places.get(block) ?? []))
    .sort((a, b) => level(a) - level(b))
    .flatMap((line) => {
      const clear = movedClear(line, taken);
      taken.push(...clear.flatMap(boxesOf));
      return clear;
    });
}

/** Places every block and error table so that none overlaps another. A flow with no positions is laid out whole. */
export function layOut(blocks: readonly Block[]): Placed[] {
  const places = new Map((blocks.some(storedPosition) ? arranged : tidy)(blocks).map((block) => [block.first, block]));
  return blocks.flatMap(({ first }) => places.get(first) ?? []);
}
