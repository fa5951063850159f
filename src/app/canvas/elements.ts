import type { Edge, Node } from '@xyflow/react';
import { kindOf } from '../../nodes/registry';
import { errorTableName } from '../../nodes/target';
import { portsOf } from './Port';
import type { Box, Scene, Wire } from './scene';
import type { Lift } from './wire-routes';

export type PieceNode = Node<{ piece: Box }>;
export type WireEdge = Edge<{ wire: Wire; scene: Scene; lift?: Lift }>;

function labelOf({ type, name, block }: Box): string {
  if (type === 'checkpoint') return `Checkpoint from ${name}`;
  if (type === 'errors') return `Error table ${errorTableName(name)}`;
  return `${kindOf(block.nodes.find((node) => node.name === name) ?? block.first).label} ${name}`;
}

/** A piece as React Flow takes it. The canvas is one stop for Tab, and the arrow keys go from node to node. */
export function asNode(piece: Box, isWindowed: boolean): PieceNode {
  const { id, type, rect } = piece;
  const size = { width: rect.width, height: rect.height };
  return {
    id,
    type,
    data: { piece },
    position: { x: rect.x, y: rect.y },
    ...size,
    measured: size,
    handles: isWindowed ? portsOf(rect) : undefined,
    zIndex: type === 'checkpoint' ? 1 : 2,
    selectable: type === 'card' || type === 'rule',
    draggable: type !== 'errors',
    ariaLabel: labelOf(piece),
    domAttributes: { tabIndex: -1 },
  };
}

export function asEdge(wire: Wire, scene: Scene): WireEdge {
  const { id, type, start, end, from, to } = wire;
  const labels = {
    rows: `Wire from ${from} to ${to}`,
    errors: `Errors of ${from}, to ${errorTableName(to)}`,
    reference: `${to} looks in ${from}`,
  };
  return {
    id,
    type,
    data: { wire, scene },
    source: start.id,
    target: end.id,
    sourceHandle: type === 'errors' ? 'errors' : 'out',
    targetHandle: 'in',
    selectable: false,
    ariaLabel: labels[type],
  };
}
