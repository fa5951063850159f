import type { Problem } from '../../errors/sluice-error';
import { wireProblem } from '../../flow/wiring';
import type { Position } from '../../nodes/kind';
import { distance, nearest } from './geometry';
import type { Scene } from './scene';

const REACH = 24;

export interface ProposedWire {
  from: string;
  to: string;
  problem?: Problem;
}

/** The wire that a drag from a piece's outlet or inlet would make at this point. All of a block takes the wire. */
export function proposedWire(
  scene: Scene,
  pieceId: string,
  isOutlet: boolean,
  point: Position,
): ProposedWire | undefined {
  const start = scene.pieces.find(({ id }) => id === pieceId);
  const frames = scene.pieces.filter(({ type }) => type === 'card' || type === 'checkpoint');
  const end = nearest(frames, ({ rect }) => distance(rect, point), REACH);
  if (!start || !end || start.block === end.block) return undefined;
  const leaving = start.type === 'rule' ? scene.graph.find(start.name) : start.block.last;
  const [from, to] = isOutlet ? [leaving, end.block.first] : [end.block.last, start.block.first];
  return from && { from: from.name, to: to.name, problem: wireProblem(scene.graph, from, to) };
}
