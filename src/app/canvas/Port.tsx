import { Handle, Position } from '@xyflow/react';
import type { ReactElement } from 'react';
import styles from './wires.module.css';

/**
 * `open`: it invites a wire. `used`: it has one. `spare`: it shows while the pointer is on its node, and `hidden` only
 * while that is on the port itself. `fixed`: only the canvas draws to it.
 */
type Look = 'open' | 'used' | 'spare' | 'hidden' | 'fixed';

const SIDES = { in: Position.Left, out: Position.Right, errors: Position.Bottom };

export function Port({ id, look }: { id: keyof typeof SIDES; look: Look }): ReactElement {
  return (
    <Handle
      id={id}
      type={id === 'in' ? 'target' : 'source'}
      position={SIDES[id]}
      className={styles.port}
      isConnectable={look !== 'fixed'}
      isConnectableStart={look !== 'fixed'}
      title={look === 'fixed' ? undefined : 'Drag to wire'}
      data-look={look}
    />
  );
}
