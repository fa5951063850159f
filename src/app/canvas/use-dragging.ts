import { type OnNodeDrag, useReactFlow } from '@xyflow/react';
import { type DragEvent, useEffect, useState } from 'react';
import type { Position } from '../../nodes/kind';
import { placeOf } from '../../nodes/registry';
import { offerRules } from '../column-rules/offer';
import { type DraggedColumn, draggedColumn, draggedNode } from '../palette/dragged';
import type { Addable } from '../palette/search';
import { useAnalysis } from '../state/analysis-store';
import { editFlow, useFlow } from '../state/flow-store';
import { placeNodes, setNodeFields, withNewNode } from '../state/node-actions';
import { select } from '../state/view-store';
import { addLookup } from '../tables/adding';
import { useCanvas } from './canvas-store';
import { type ColumnDrop, columnDrop, otherTableAt } from './column-drops';
import { describeSlot, type Drop, paletteDrop } from './drops';
import type { PieceNode } from './elements';
import { currentScene } from './folding';
import { dot } from './geometry';
import { dropped, type Grip, gripDrop, gripOf, namesIn, pinned, placedAt } from './moves';

const HALF_A_CARD = 60;

function hint(drop: Drop | undefined, otherwise?: { text: string; at: Position }): void {
  const loose = otherwise && { text: otherwise.text, mark: dot(otherwise.at) };
  useCanvas.setState({ hint: drop ? { text: describeSlot(drop.slot), mark: drop.mark } : loose });
}

export function usePointer(): (event: MouseEvent | TouchEvent | DragEvent) => Position {
  const { screenToFlowPosition } = useReactFlow();
  return (event) => {
    const at = 'changedTouches' in event ? event.changedTouches[0] : event;
    return screenToFlowPosition({ x: at?.clientX ?? 0, y: at?.clientY ?? 0 });
  };
}

interface Drag {
  grip: Grip;
  by: Position;
}

function dragOf({ position, data: { piece } }: PieceNode, all: PieceNode[]): Drag {
  const held = piece.type === 'checkpoint' ? namesIn(piece.block) : all.map(({ data }) => data.piece.name);
  return { grip: gripOf(currentScene(), held), by: { x: position.x - piece.rect.x, y: position.y - piece.rect.y } };
}

/** A drag of pieces. The flow changes once, when it ends. */
export function usePieceDrag(): { drag?: Drag } & Record<'onNodeDrag' | 'onNodeDragStop', OnNodeDrag<PieceNode>> {
  const [drag, setDrag] = useState<Drag>();
  const pointer = usePointer();
  return {
    drag,
    onNodeDrag: (event, node, all) => {
      const now = dragOf(node, all);
      const at = pointer(event);
      const out = now.grip.blocks.length === 0 ? { text: 'Take it off the path', at } : undefined;
      hint(gripDrop(currentScene(), now.grip, at), out);
      setDrag(now);
    },
    onNodeDragStop: (event, node, all) => {
      const { grip, by } = dragOf(node, all);
      const drop = gripDrop(currentScene(), grip, pointer(event));
      if (drop) placeNodes((flow) => ({ flow: dropped(flow, grip, by, drop), names: grip.names }));
      else editFlow((flow) => dropped(flow, grip, by, undefined));
      hint(undefined);
      setDrag(undefined);
    },
  };
}

function addAt({ kind, service }: Addable, at: Position): void {
  const drop = paletteDrop(currentScene(), at, placeOf(kind));
  placeNodes((flow) => {
    if (drop || flow.nodes.length === 0) return withNewNode(flow, kind, drop?.slot ?? { to: [] }, service);
    const added = withNewNode(pinned(flow), kind, { to: [] }, service);
    return { ...added, flow: placedAt(added.flow, added.names, { x: at.x - HALF_A_CARD, y: at.y }) };
  });
}

const dropOfColumn = (column: DraggedColumn, at: Position): ColumnDrop =>
  columnDrop(useFlow.getState().flow, useAnalysis.getState().analysis, column, at);

function hoverColumn(column: DraggedColumn, at: Position): void {
  const card = otherTableAt(useFlow.getState().flow, useAnalysis.getState().analysis, column, at);
  if (!card) useCanvas.setState({ hint: dropOfColumn(column, at), meeting: undefined });
  else if (useCanvas.getState().meeting?.table !== card.name)
    useCanvas.setState({ hint: undefined, meeting: { column, table: card.name, piece: card.id } });
}

function dropColumn(column: DraggedColumn, at: Position, { clientX, clientY }: DragEvent): void {
  const { meeting } = useCanvas.getState();
  useCanvas.setState({ meeting: undefined });
  if (meeting) return addLookup(meeting.column, meeting.table);
  const { into, slot } = dropOfColumn(column, at);
  if (slot) offerRules(column.name, slot, new DOMRect(clientX, clientY));
  if (!into) return;
  select(into.rule);
  setNodeFields(into.rule, into.values);
}

type DropHandlers = Record<`onDrag${'Enter' | 'Over' | 'Leave'}` | 'onDrop', (event: DragEvent<HTMLElement>) => void>;

/** A drag from the palette. Any other drag, such as a file's, is left to the page. */
export function usePaletteDrop(takeFocus: () => void): DropHandlers {
  const pointer = usePointer();
  const onDragOver = (event: DragEvent): void => {
    const [node, column] = [draggedNode(event.dataTransfer), draggedColumn(event.dataTransfer)];
    if (node) hint(paletteDrop(currentScene(), pointer(event), placeOf(node.kind)));
    else if (column === undefined) return;
    else hoverColumn(column, pointer(event));
    event.preventDefault();
  };
  return {
    onDragEnter: onDragOver,
    onDragOver,
    onDragLeave: ({ currentTarget, relatedTarget }) => {
      if (!(relatedTarget instanceof Node && currentTarget.contains(relatedTarget))) hint(undefined);
    },
    onDrop: (event) => {
      const [node, column] = [draggedNode(event.dataTransfer), draggedColumn(event.dataTransfer)];
      if (!node && column === undefined) return;
      event.preventDefault();
      hint(undefined);
      takeFocus();
      if (node) addAt(node, pointer(event));
      if (column !== undefined) dropColumn(column, pointer(event), event);
    },
  };
}

/** Marks the source that a dragged file is over. The page keeps a file's drag from its elements, so this listens above them. */
export function useFileHover(): void {
  useEffect(() => {
    const stop = new AbortController();
    const follow = ({ type, target, dataTransfer }: globalThis.DragEvent): void => {
      const isOver = type === 'dragover' && dataTransfer?.types.includes('Files') && target instanceof Element;
      const source = isOver ? target.closest<HTMLElement>('[data-source-node]') : undefined;
      useCanvas.setState({ fileOver: source?.dataset.sourceNode });
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, follow, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
}
