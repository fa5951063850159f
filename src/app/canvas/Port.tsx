import { Handle, type NodeHandle, Position } from '@xyflow/react';
import type { ReactElement } from 'react';
import { inlet, type Rect } from './geometry';
import styles from './wires.module.css';

/**
 * `open`: it invites a wire. `used`: it has one. `spare`: it shows while the pointer is on its node, and `hidden` only
 * while that is on the port itself. `fixed`: only the canvas draws to it.
 */
type Look = 'open' | 'used' | 'spare' | 'hidden' | 'fixed';

const SIDES = { in: Position.Left, out: Position.Right, errors: Position.Bottom };

const typeOf = (id: string): NodeHandle['type'] => (id === 'in' ? 'target' : 'source');

/** Where the ports of a piece are, for the wires of one that has never been drawn. */
export function portsOf(rect: Rect): NodeHandle[] {
  const { width, height } = rect;
  const level = inlet(rect).y - rect.y;
  const port = (id: keyof typeof SIDES, x: number, y: number): NodeHandle => ({
    id,
    type: typeOf(id),
    position: SIDES[id],
    x: x - 0.5,
    y: y - 0.5,
  });
  return [port('in', 0, level), port('out', width, level), port('errors', width / 2, height)];
}

export function Port({ id, look }: { id: keyof typeof SIDES; look: Look }): ReactElement {
  return (
    <Handle
      id={id}
      type={typeOf(id)}
      position={SIDES[id]}
      className={styles.port}
      isConnectable={look !== 'fixed'}
      isConnectableStart={look !== 'fixed'}
      title={look === 'fixed' ? undefined : 'Drag to wire'}
      data-look={look}
    />
  );
}
