import { firstInput } from '../../nodes/kind';
import { sameName } from '../../expression/column';
import type { Flow } from '../../flow/flow';
import type { Slot } from '../../flow/wiring';
import type { Position } from '../../nodes/kind';
import type { Analysis } from '../../run/results';
import { takingColumn, usualSlot } from '../column-rules/placing';
import type { DraggedColumn } from '../palette/dragged';
import { paletteDrop } from './drops';
import { distance, dot, type Rect } from './geometry';
import { type Box, sceneOf } from './scene';

/** This much of a rule's top and bottom counts as the gap beside it. */
const EDGE = 8;

/** What a dragged column would do: go into a rule, ask for a new rule at a slot, or nothing. */
export interface ColumnDrop {
  text: string;
  mark: Rect;
  into?: { rule: string; values: Record<string, unknown> };
  slot?: Slot;
}

/** The card under the pointer, if its rows are those of another table than the column's. */
export function otherTableAt(
  flow: Flow,
  { columns }: Analysis,
  { source }: DraggedColumn,
  point: Position,
): Box | undefined {
  const { pieces, graph } = sceneOf(flow);
  const card = pieces.find(({ type, rect }) => type === 'card' && distance(rect, point) === 0);
  const isOnPath = (name: string, end: string): boolean => {
    const node = graph.find(end);
    return !!node && graph.path(node).some((other) => other.name === name);
  };
  const isOther =
    card && columns[card.name] && !isOnPath(card.block.first.name, source) && !isOnPath(source, card.block.first.name);
  return isOther && !graph.publishes(card.block.first) ? card : undefined;
}

export function columnDrop(flow: Flow, { columns }: Analysis, dragged: DraggedColumn, point: Position): ColumnDrop {
  const [scene, column] = [sceneOf(flow), dragged.name];
  const has = (node: string | undefined): boolean => !!columns[node ?? '']?.out.some((name) => sameName(name, column));
  const under = scene.pieces.find(
    ({ type, rect }) =>
      type === 'rule' && distance({ ...rect, y: rect.y + EDGE, height: rect.height - 2 * EDGE }, point) === 0,
  );
  const rule = flow.nodes.find(({ name }) => name === under?.name);
  const values = rule && (rule.from === undefined || has(firstInput(rule))) && takingColumn(rule, column);
  if (under && values)
    return { text: `Add ${column} to ${under.name}`, mark: under.rect, into: { rule: under.name, values } };

  const text = `Choose a rule for ${column}`;
  const drop = paletteDrop(scene, point, 'constraint');
  if (drop && has(drop.slot.from)) return { text, ...drop };
  const source = drop ? undefined : scene.graph.find(dragged.source);
  if (source) return { text, mark: dot(point), slot: usualSlot(scene.graph, source) };
  return { text: `The rows here have no column ${column}`, mark: dot(point) };
}
