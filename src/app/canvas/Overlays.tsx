import { useViewportStore, ViewportPortal } from '@xyflow/react';
import { FileUp } from 'lucide-react';
import { type ReactElement, useLayoutEffect } from 'react';
import { source } from '../../nodes/source';
import { createNode } from '../state/node-actions';
import { Button } from '../ui/Button';
import { canvasRoot, useCanvas } from './canvas-store';
import styles from './Canvas.module.css';
import { ZOOM } from './framing';
import wireStyles from './wires.module.css';

/** Tells the styles how far the view is zoomed out, so that they can keep text at reading size. It draws nothing. */
export function ReadingSize(): null {
  const zoom = useViewportStore(({ transform }) => Math.min(transform[2], 1));
  useLayoutEffect(() => {
    canvasRoot.current?.style.setProperty('--zoom', String(zoom));
    canvasRoot.current?.toggleAttribute('data-far', zoom < ZOOM.detailed);
  }, [zoom]);
  return null;
}

export function DropHint(): ReactElement | null {
  const hint = useCanvas((state) => state.hint);
  const zoom = useViewportStore(({ transform }) => transform[2]);
  if (!hint) return null;
  const { x, y, width, height } = hint.mark;
  const shape = height > 0 ? 'box' : width > 0 ? 'line' : 'dot';
  return (
    <ViewportPortal>
      <div className={styles.mark} style={{ left: x, top: y, width, height }} data-shape={shape}>
        <p className={wireStyles.bubble} style={{ scale: 1 / zoom }}>
          {hint.text}
        </p>
      </div>
    </ViewportPortal>
  );
}

export function EmptyCanvas(): ReactElement {
  return (
    <div className={styles.empty}>
      <FileUp aria-hidden />
      <h2>Start with a file</h2>
      <p>Drop one here, and it becomes the source. Then drag in rules from the left.</p>
      <Button onClick={() => createNode(source)}>Add a source</Button>
    </div>
  );
}
