import {
  Background,
  type EdgeMouseHandler,
  type NodeChangeset,
  type NodeMouseHandler,
  type OnConnectEnd,
  ReactFlow,
  ReactFlowProvider,
  SelectionMode,
} from '@xyflow/react';
import '@xyflow/react/base.css';
import { memo, type ReactElement, useEffect, useId, useMemo } from 'react';
import { RulePicker } from '../column-rules/RulePicker';
import { useAnalysis } from '../state/analysis-store';
import { wireNode } from '../state/rewiring';
import { select, useView } from '../state/view-store';
import { notify } from '../ui/notices';
import { openPiece, openWire } from './actions';
import { canvasRoot, focusCanvas, useCanvas } from './canvas-store';
import styles from './Canvas.module.css';
import { Card, ErrorTable } from './Cards';
import { Checkpoint, Rule } from './Checkpoint';
import { proposedWire } from './connecting';
import { asEdge, asNode, type PieceNode, type WireEdge } from './elements';
import { useLastRunAsFact } from './facts';
import { currentScene, useScene } from './folding';
import { ZOOM } from './framing';
import { shifted } from './geometry';
import { LookupTargets } from './LookupTargets';
import { DropHint, EmptyCanvas, ReadingSize } from './Overlays';
import { Toolbar } from './Toolbar';
import { useFileHover, usePaletteDrop, usePieceDrag, usePointer } from './use-dragging';
import { useFraming } from './use-framing';
import { KEYS_HELP, useShortcuts } from './use-shortcuts';
import { DrawnWire, ErrorWire, ReferenceWire, RowsWire } from './Wires';

const NODE_TYPES = { card: Card, rule: Rule, checkpoint: Checkpoint, errors: ErrorTable };
const EDGE_TYPES = { rows: RowsWire, errors: ErrorWire, reference: ReferenceWire };
const MULTI_SELECT_KEYS = ['Shift', 'Control', 'Meta'];
const LIFTED = 10;
/** Of a flow with more pieces, only those in view are drawn. */
const MOST_DRAWN_WHOLE = 40;

const letWireGo = (): void => useCanvas.setState({ wire: undefined });

/** React Flow's own changes count for the selection only: sizes and places come from the scene. */
function onNodesChange(changes: NodeChangeset<PieceNode>): void {
  const selections = changes.getByType('select');
  if (selections.length === 0) return;
  const names = new Set(useView.getState().selected);
  for (const { id, selected } of selections) {
    const name = currentScene().pieces.find((piece) => piece.id === id)?.name ?? '';
    if (selected) names.add(name);
    else names.delete(name);
  }
  select(...names);
}

const onNodeClick: NodeMouseHandler<PieceNode> = ({ shiftKey, ctrlKey, metaKey }, { data: { piece }, selectable }) => {
  if (shiftKey || ctrlKey || metaKey) return;
  if (selectable) select(piece.name);
  openPiece(piece);
};

const onNodeDoubleClick: NodeMouseHandler<PieceNode> = (_, { data, selectable }) => {
  if (selectable) useCanvas.setState({ renaming: data.piece.name });
};

const onEdgeClick: EdgeMouseHandler<WireEdge> = (_, { data }) => data && openWire(data.wire);

function Drawing(): ReactElement {
  const helpId = useId();
  const scene = useScene();
  const selected = useView((state) => state.selected);
  const { drag, ...dragHandlers } = usePieceDrag();
  const dropHandlers = usePaletteDrop(focusCanvas);
  const pointer = usePointer();
  useFileHover();
  useFraming(scene);
  useShortcuts(canvasRoot);
  useEffect(() => {
    if (selected.length > 0) letWireGo();
  }, [selected]);
  useEffect(letWireGo, [scene]);

  const isWindowed = scene.pieces.length > MOST_DRAWN_WHOLE;
  const plain = useMemo(() => scene.pieces.map((piece) => asNode(piece, isWindowed)), [scene, isWindowed]);
  const atRest = useMemo(() => scene.wires.map((wire) => asEdge(wire, scene)), [scene]);
  const edges = useMemo(() => {
    if (!drag) return atRest;
    const lift = { pieces: drag.grip.pieces, by: drag.by };
    return atRest.map((edge) => {
      const { data } = edge;
      const isLifted = data && [data.wire.start, data.wire.end].some((piece) => lift.pieces.includes(piece));
      return isLifted ? { ...edge, data: { ...data, lift } } : edge;
    });
  }, [atRest, drag]);
  const nodes = useMemo(
    () =>
      plain.map((node) => {
        const { piece } = node.data;
        const shown = node.selectable && selected.includes(piece.name) ? { ...node, selected: true, zIndex: 3 } : node;
        if (!drag?.grip.pieces.includes(piece)) return shown;
        return { ...shown, position: shifted(piece.rect, drag.by), zIndex: LIFTED + (node.zIndex ?? 0) };
      }),
    [plain, selected, drag],
  );

  const onConnectEnd: OnConnectEnd = (event, { fromNode, fromHandle }) => {
    const wire = fromNode && proposedWire(scene, fromNode.id, fromHandle.type === 'source', pointer(event));
    const problem = wire && wireNode(wire.to, wire.from, true);
    if (problem) notify({ text: `${problem.cause} ${problem.remedy}` });
  };

  return (
    <ReactFlow<PieceNode, WireEdge>
      ref={canvasRoot}
      aria-label="Flow"
      aria-describedby={helpId}
      tabIndex={0}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      connectionLineComponent={DrawnWire}
      connectionRadius={0}
      connectOnClick={false}
      minZoom={ZOOM.least}
      maxZoom={ZOOM.most}
      onlyRenderVisibleElements={isWindowed}
      panOnScroll
      zoomOnDoubleClick={false}
      nodeDragThreshold={3}
      selectNodesOnDrag={false}
      selectionMode={SelectionMode.Partial}
      multiSelectionKeyCode={MULTI_SELECT_KEYS}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      disableKeyboardA11y
      edgesFocusable={false}
      zIndexMode="manual"
      onNodesChange={onNodesChange}
      onNodeClick={onNodeClick}
      onNodeDoubleClick={onNodeDoubleClick}
      onEdgeClick={onEdgeClick}
      onPaneClick={letWireGo}
      onConnectEnd={onConnectEnd}
      {...dragHandlers}
      {...dropHandlers}
    >
      <p id={helpId} hidden>
        {KEYS_HELP}
      </p>
      <Background gap={16} size={1.2} color="var(--line-strong)" bgColor="var(--surface-sunken)" />
      <DropHint />
      <ReadingSize />
      {nodes.length === 0 && <EmptyCanvas />}
    </ReactFlow>
  );
}

const SteadyDrawing = memo(Drawing);

export function Canvas(): ReactElement {
  const fresh = useAnalysis((state) => state.fresh);
  useLastRunAsFact();
  return (
    <section className={styles.canvas} aria-label="Canvas" data-fresh={fresh}>
      <ReactFlowProvider>
        <Toolbar />
        <div className={styles.drawing}>
          <SteadyDrawing />
        </div>
      </ReactFlowProvider>
      <RulePicker />
      <LookupTargets />
    </section>
  );
}
