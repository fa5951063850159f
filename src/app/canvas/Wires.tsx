import {
  BaseEdge,
  type ConnectionLineComponentProps,
  EdgeLabelRenderer,
  type EdgeProps,
  useViewportStore,
} from '@xyflow/react';
import { Link2, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { Position } from '../../nodes/kind';
import { useView } from '../state/view-store';
import { deleteWire } from './actions';
import { useCanvas } from './canvas-store';
import { rowsOnWire } from './captions';
import { proposedWire } from './connecting';
import type { WireEdge } from './elements';
import { useFacts } from './facts';
import { currentScene } from './folding';
import { centre, dot, type Rect, right } from './geometry';
import { WIRE_LENGTH } from './layout';
import { stretchesOf } from './routing';
import { routeOf } from './wire-routes';
import styles from './wires.module.css';

const RADIUS = 8;
const ARROW = 7;
const NOWHERE = dot({ x: 0, y: 0 });
/** A stretch with less room than this for its label has none. */
const LABEL_ROOM = 110;

/** The point that lies up to `most` along the way to another, and no further than halfway. */
function towards(from: Position, to: Position, most: number): Position {
  const share = Math.min(most / (Math.hypot(to.x - from.x, to.y - from.y) || 1), 0.5);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function pathThrough(corners: readonly Position[]): string {
  const parts = corners.map((corner, i) => {
    const [before, after] = [corners[i - 1], corners[i + 1]];
    if (!before || !after) return `${before ? 'L' : 'M'}${corner.x},${corner.y}`;
    const [from, to] = [towards(corner, before, RADIUS), towards(corner, after, RADIUS)];
    return `L${from.x},${from.y} Q${corner.x},${corner.y} ${to.x},${to.y}`;
  });
  return parts.join(' ');
}

function Line({ corners, look }: { corners: readonly Position[]; look: string }): ReactElement {
  const [before = NOWHERE, { x, y } = NOWHERE] = corners.slice(-2);
  const angle = (Math.atan2(y - before.y, x - before.x) * 180) / Math.PI;
  return (
    <g className={styles.wire} data-look={look}>
      <BaseEdge path={pathThrough(corners)} interactionWidth={18} />
      <polygon points={`0,0 ${-ARROW},-4 ${-ARROW},4`} transform={`translate(${x} ${y}) rotate(${angle})`} />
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

const levelStretches = (corners: readonly Position[]): Rect[] => stretchesOf(corners).filter(({ width }) => width > 0);

/** A click on a label reaches its wire, so the count is a button only for the keyboard's sake. */
export function RowsWire({ data }: EdgeProps<WireEdge>): ReactElement | null {
  const wire = data?.wire;
  const rows = useFacts((facts) => wire && rowsOnWire(wire.from, wire.to, facts));
  const isSelected = useCanvas((state) => state.wire?.to === wire?.to && state.wire?.from === wire?.from);
  const isAtHand = useView(({ selected }) => selected.some((name) => name === wire?.from || name === wire?.to));
  if (!wire) return null;
  const corners = routeOf(data.scene, wire, data.lift);
  // Wires that fork share their start, and wires that join share their end.
  const own = levelStretches(corners).toReversed();
  const stretch =
    wire.end.block.inputs.length > 1
      ? { ...NOWHERE, ...corners[0], width: WIRE_LENGTH + 2 * RADIUS }
      : (own.find(({ width }) => width > 4 * RADIUS) ?? own[0] ?? NOWHERE);
  const { x, y } = centre(stretch);
  return (
    <>
      <Line corners={corners} look={isSelected ? 'selected' : 'rows'} />
      {rows !== undefined && (
        <Label x={x} y={y - 15}>
          <button
            type="button"
            className={styles.rows}
            style={{ maxWidth: Math.max(stretch.width, WIRE_LENGTH) }}
            aria-label={`Show the ${counted(rows, 'row')} from ${wire.from} to ${wire.to}`}
            tabIndex={isAtHand || isSelected ? 0 : -1}
            data-count
          >
            {formatCount(rows)}
          </button>
        </Label>
      )}
      {isSelected && (
        <Label x={x} y={y + 18}>
          <button
            type="button"
            className={styles.cut}
            aria-label="Delete the wire"
            title="Delete the wire"
            onClick={(event) => {
              event.stopPropagation();
              deleteWire(wire);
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
export function ErrorWire({ data }: EdgeProps<WireEdge>): ReactElement | null {
  const wire = data?.wire;
  const counts = useFacts(({ analysis }) => analysis.counts[wire?.from ?? '']);
  if (!wire || (wire.start.type !== 'checkpoint' && !counts?.violations)) return null;
  const corners = routeOf(data.scene, wire, data.lift);
  const [start = NOWHERE] = corners;
  const stretch = levelStretches(corners).find(({ width }) => width > 4 * RADIUS);
  // Beside a box there is a wire's length of room, so the count goes above the line and its word below.
  const isStacked = stretch && (stretch.y === start.y || stretch.width < LABEL_ROOM);
  const endsCheckpoint = wire.from === wire.start.block.last.name;
  return (
    <>
      <Line corners={corners} look="errors" />
      <Label {...start}>
        <span className={styles.outlet} />
      </Label>
      {stretch && endsCheckpoint && !!counts?.rejected && (
        <Label x={stretch.x + Math.min(stretch.width, isStacked ? WIRE_LENGTH : LABEL_ROOM + 20) / 2} y={stretch.y}>
          <span className={styles.rejected} data-stacked={isStacked || undefined} data-count data-detail>
            <span>{formatCount(counts.rejected)}</span> rejected
          </span>
        </Label>
      )}
    </>
  );
}

export function ReferenceWire({ data }: EdgeProps<WireEdge>): ReactElement | null {
  if (!data) return null;
  const corners = routeOf(data.scene, data.wire, data.lift);
  const stretch = levelStretches(corners).findLast(({ width }) => width >= LABEL_ROOM);
  const end = corners.at(-1) ?? NOWHERE;
  // Near the node that looks, where it has left any wire that it shares its start with.
  const x = stretch && Math.min(Math.max(end.x, stretch.x + LABEL_ROOM / 2), right(stretch) - LABEL_ROOM / 2);
  return (
    <>
      <Line corners={corners} look="reference" />
      {stretch && x !== undefined && (
        <Label x={x} y={stretch.y}>
          <span className={styles.reference} data-detail>
            <Link2 aria-hidden />
            looked up
          </span>
        </Label>
      )}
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
