import {
  BaseEdge,
  type ConnectionLineComponentProps,
  EdgeLabelRenderer,
  type EdgeProps,
  getSmoothStepPath,
} from '@xyflow/react';
import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { Position } from '../../nodes/kind';
import { useView } from '../state/view-store';
import { currentScene, deleteWire } from './actions';
import { useCanvas } from './canvas-store';
import { rowsOnWire } from './captions';
import { proposedWire } from './connecting';
import { bendOf } from './drops';
import type { WireEdge } from './elements';
import { useFacts } from './facts';
import styles from './wires.module.css';

const CURVE = { borderRadius: 10, offset: 12 };
const ARROW = 7;

function Line({ edge, look, bend }: { edge: EdgeProps<WireEdge>; look: string; bend?: number }): ReactElement {
  const { targetX: x, targetY: y } = edge;
  const [path] = getSmoothStepPath({ ...edge, ...CURVE, centerX: bend });
  return (
    <g className={styles.wire} data-look={look}>
      <BaseEdge path={path} interactionWidth={18} />
      <polygon points={`${x},${y} ${x - ARROW},${y - 4} ${x - ARROW},${y + 4}`} />
    </g>
  );
}

function Label({ x, y, children }: Position & { children: ReactNode }): ReactElement {
  return (
    <EdgeLabelRenderer>
      <div className={`${styles.label} nodrag nopan`} style={{ left: x, top: y }}>
        {children}
      </div>
    </EdgeLabelRenderer>
  );
}

/** A click on a label reaches its wire, so the count is a button only for the keyboard's sake. */
export function RowsWire(edge: EdgeProps<WireEdge>): ReactElement | null {
  const { sourceX, sourceY, targetX, targetY } = edge;
  const wire = edge.data?.wire;
  const facts = useFacts();
  const isSelected = useCanvas((state) => state.wire === wire?.to);
  const isAtHand = useView(({ selected }) => selected.some((name) => name === wire?.from || name === wire?.to));
  if (!wire) return null;
  const rows = rowsOnWire(wire.from, wire.to, facts);
  const isForward = targetX > sourceX + 2 * CURVE.offset;
  const bend = bendOf({ x: sourceX, y: sourceY }, { x: targetX, y: targetY });
  const x = isForward ? ((Math.abs(sourceY - targetY) < 1 ? sourceX : bend) + targetX) / 2 : targetX - 40;
  return (
    <>
      <Line edge={edge} look={isSelected ? 'selected' : 'rows'} bend={isForward ? bend : undefined} />
      {rows !== undefined && (
        <Label x={x} y={targetY - 15}>
          <button
            type="button"
            className={styles.rows}
            aria-label={`Show the ${counted(rows, 'row')} from ${wire.from} to ${wire.to}`}
            tabIndex={isAtHand || isSelected ? 0 : -1}
            data-count
          >
            {formatCount(rows)}
          </button>
        </Label>
      )}
      {isSelected && (
        <Label x={x} y={targetY + 18}>
          <button
            type="button"
            className={styles.cut}
            aria-label="Delete the wire"
            title="Delete the wire"
            onClick={(event) => {
              event.stopPropagation();
              deleteWire(wire.to);
            }}
          >
            <X aria-hidden />
          </button>
        </Label>
      )}
    </>
  );
}

/** A checkpoint always has one. A source or a step has one while it lists errors. */
export function ErrorWire(edge: EdgeProps<WireEdge>): ReactElement | null {
  const wire = edge.data?.wire;
  const counts = useFacts().analysis.counts[wire?.from ?? ''];
  if (!wire || (wire.start.type !== 'checkpoint' && !counts?.violations)) return null;
  const endsCheckpoint = wire.from === wire.start.block.last.name;
  return (
    <>
      <Line edge={edge} look="errors" />
      <circle className={styles.outlet} cx={edge.sourceX} cy={edge.sourceY + 2} r={3.5} />
      {endsCheckpoint && !!counts?.rejected && (
        <Label x={edge.sourceX} y={edge.sourceY + 40}>
          <span className={styles.rejected} data-count>
            {formatCount(counts.rejected)} rejected
          </span>
        </Label>
      )}
    </>
  );
}

export function ReferenceWire(edge: EdgeProps<WireEdge>): ReactElement {
  const bend = edge.targetX > edge.sourceX + 3 * CURVE.offset ? edge.targetX - 2 * CURVE.offset : undefined;
  return <Line edge={edge} look="reference" bend={bend} />;
}

/** The wire that is being drawn. Over a node that cannot take it, it says why. */
export function DrawnWire(line: ConnectionLineComponentProps): ReactElement {
  const { fromX, fromY, toX: x, toY: y } = line;
  const wire = proposedWire(currentScene(), line.fromNode.id, line.fromHandle.type === 'source', { x, y });
  const problem = wire?.problem;
  return (
    <g className={styles.wire} data-look={problem ? 'refused' : 'selected'}>
      <path d={`M${fromX},${fromY} L${x},${y}`} />
      {wire && (
        <foreignObject x={x - 130} y={y + 16} width={260} height={120}>
          <p role="status" className={styles.bubble} data-refused={problem && true}>
            {problem ? `${problem.cause} ${problem.remedy}` : `Wire ${wire.from} to ${wire.to}`}
          </p>
        </foreignObject>
      )}
    </g>
  );
}
