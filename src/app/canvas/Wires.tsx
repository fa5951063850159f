import {
  BaseEdge,
  type ConnectionLineComponentProps,
  EdgeLabelRenderer,
  type EdgeProps,
  getSmoothStepPath,
  useViewportStore,
} from '@xyflow/react';
import { Link2, X } from 'lucide-react';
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
import { bottom } from './geometry';
import styles from './wires.module.css';

const CURVE = { borderRadius: 10, offset: 12 };
const ARROW = 7;
const CLEARANCE = 20;

interface LineProps {
  edge: EdgeProps<WireEdge>;
  look: string;
  /** Where its middle stretch runs, if not halfway. */
  via?: Partial<Position>;
}

function Line({ edge, look, via }: LineProps): ReactElement {
  const { targetX: x, targetY: y } = edge;
  const [path] = getSmoothStepPath({ ...edge, ...CURVE, centerX: via?.x, centerY: via?.y });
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
  const rows = useFacts((facts) => wire && rowsOnWire(wire.from, wire.to, facts));
  const isSelected = useCanvas((state) => state.wire === wire?.to);
  const isAtHand = useView(({ selected }) => selected.some((name) => name === wire?.from || name === wire?.to));
  if (!wire) return null;
  const isForward = targetX > sourceX + 2 * CURVE.offset;
  const bend = bendOf({ x: sourceX, y: sourceY }, { x: targetX, y: targetY });
  const x = isForward ? ((Math.abs(sourceY - targetY) < 1 ? sourceX : bend) + targetX) / 2 : targetX - 40;
  return (
    <>
      <Line edge={edge} look={isSelected ? 'selected' : 'rows'} via={isForward ? { x: bend } : undefined} />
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
  const counts = useFacts(({ analysis }) => analysis.counts[wire?.from ?? '']);
  if (!wire || (wire.start.type !== 'checkpoint' && !counts?.violations)) return null;
  const endsCheckpoint = wire.from === wire.start.block.last.name;
  return (
    <>
      <Line edge={edge} look="errors" />
      <Label x={edge.sourceX} y={edge.sourceY}>
        <span className={styles.outlet} />
      </Label>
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

/** A wire that runs backwards passes just outside the key's checkpoint, where no card is. */
export function ReferenceWire(edge: EdgeProps<WireEdge>): ReactElement | null {
  const { sourceX, sourceY, targetX, targetY } = edge;
  const frame = edge.data?.wire.end.block.rect;
  if (!frame) return null;
  const isForward = targetX > sourceX + 2 * CURVE.offset;
  const x = isForward ? Math.max(sourceX + CURVE.offset, targetX - 2 * CURVE.offset) : targetX - CURVE.offset;
  const y = sourceY < targetY ? frame.y - CLEARANCE : bottom(frame) + CLEARANCE;
  return (
    <>
      <Line edge={edge} look="reference" via={isForward ? { x } : { y }} />
      <Label x={x} y={isForward && Math.abs(sourceY - targetY) < frame.height ? sourceY : y}>
        <span className={styles.reference}>
          <Link2 aria-hidden />
          looked up
        </span>
      </Label>
    </>
  );
}

/** The wire that is being drawn. Over a node that cannot take it, it says why. */
export function DrawnWire(line: ConnectionLineComponentProps): ReactElement {
  const { fromX, fromY, toX: x, toY: y } = line;
  const wire = proposedWire(currentScene(), line.fromNode.id, line.fromHandle.type === 'source', { x, y });
  const problem = wire?.problem;
  const zoom = useViewportStore(({ transform }) => transform[2]);
  return (
    <g className={styles.wire} data-look={problem ? 'refused' : 'selected'}>
      <path d={`M${fromX},${fromY} L${x},${y}`} />
      {wire && (
        <foreignObject x={-130} y={16} width={260} height={120} transform={`translate(${x} ${y}) scale(${1 / zoom})`}>
          <p role="status" className={styles.bubble} data-refused={problem && true}>
            {problem ? `${problem.cause} ${problem.remedy}` : `Wire ${wire.from} to ${wire.to}`}
          </p>
        </foreignObject>
      )}
    </g>
  );
}
