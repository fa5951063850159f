import { Panel, useReactFlow, useViewportStore, ViewportPortal } from '@xyflow/react';
import { FileUp, Maximize, Minus, Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { NodeKind } from '../../nodes/kind';
import { hasRole, KINDS } from '../../nodes/registry';
import { editFlow } from '../state/flow-store';
import { createNode } from '../state/node-actions';
import { Button, IconButton } from '../ui/Button';
import { currentScene } from './actions';
import { useCanvas } from './canvas-store';
import styles from './Canvas.module.css';
import { useFacts } from './facts';
import { fitted, ZOOM } from './framing';
import { tidied } from './moves';
import type { Scene } from './scene';
import { boundsOfScene, glide } from './use-framing';
import wireStyles from './wires.module.css';

export function Controls(): ReactElement {
  const { zoomIn, zoomOut, zoomTo, setViewport } = useReactFlow();
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const fit = (least?: number): void =>
    void setViewport(fitted(boundsOfScene(currentScene()), { width, height }, least), glide());
  return (
    <Panel position="bottom-left" className={styles.controls}>
      <IconButton label="Zoom out" icon={Minus} onClick={() => void zoomOut(glide())} />
      <Button variant="quiet" className={styles.zoom} title="Zoom to 100%" onClick={() => void zoomTo(1, glide())}>
        {percent}%
      </Button>
      <IconButton label="Zoom in" icon={Plus} onClick={() => void zoomIn(glide())} />
      <hr />
      <IconButton label="Fit the flow in view" icon={Maximize} onClick={() => fit()} />
      <Button
        variant="quiet"
        onClick={() => {
          editFlow(tidied);
          fit(ZOOM.readable);
        }}
      >
        Tidy up
      </Button>
    </Panel>
  );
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

function addFirst(role: NodeKind['role']): void {
  const kind = KINDS.find((candidate) => candidate.role === role);
  if (kind) createNode(kind);
}

/** What to do next, until the flow has a target. */
export function NextStep({ scene: { graph } }: { scene: Scene }): ReactElement | null {
  const { nodes } = graph.flow;
  const isUnreadable = useFacts(({ dataProblems }) => dataProblems.some(({ field }) => field === 'file'));
  if (nodes.length === 0) {
    return (
      <div className={styles.empty}>
        <FileUp aria-hidden />
        <h2>Start with a file</h2>
        <p>Drop one here, and it becomes the source. Then drag in rules from the left.</p>
        <Button onClick={() => addFirst('source')}>Add a source</Button>
      </div>
    );
  }
  if (graph.targets.length > 0 || isUnreadable) return null;
  return (
    <Panel position="top-center" className={styles.next}>
      {nodes.every((node) => hasRole(node, 'source')) ? (
        'Next, drag a column here or click it, and choose a rule for it.'
      ) : (
        <>
          The rows that pass need somewhere to go.
          <Button variant="link" onClick={() => addFirst('target')}>
            Add a target
          </Button>
        </>
      )}
    </Panel>
  );
}
