import { GripVertical } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole, kindOf } from '../../nodes/registry';
import type { ColumnDescription, SourceDescription } from '../../run/results';
import { offerRulesAt } from '../column-rules/offer';
import { openProfile } from '../profile/store';
import { useFlow } from '../state/flow-store';
import { useSourceDescription } from '../state/source-description';
import { useView } from '../state/view-store';
import { Button } from '../ui/Button';
import { COLUMN_TYPES } from '../ui/column-types';
import { startColumnDrag } from './dragged';
import styles from './Palette.module.css';

/** The source of the selected node's path, or else that of the first target, or else the first. */
function sourceAtHand(flow: Flow, selected: string | undefined): FlowNode | undefined {
  const graph = new Graph(flow);
  const starts = [graph.find(selected), graph.targets[0]].flatMap((node) => (node ? graph.path(node).slice(0, 1) : []));
  return [...starts, ...flow.nodes].find((node) => hasRole(node, 'source'));
}

/** A longer name needs the room, and leaves the type to its icon. */
const SHORT_NAME = 9;

interface RowProps {
  source: string;
  column: ColumnDescription;
  rows: number;
  isTabStop: boolean;
  onFocus: (column: string) => void;
}

const ColumnRow = memo(function ColumnRow({ source, column, rows, isTabStop, onFocus }: RowProps): ReactElement {
  const { name, type, filled } = column;
  const { label, Icon } = COLUMN_TYPES[type.kind];
  const share = `${formatCount(filled)} of ${formatCount(rows)} filled`;
  // A column with any gap must not look full.
  const percent = rows === 0 ? 0 : Math.min((100 * filled) / rows, filled < rows ? 90 : 100);
  return (
    <li>
      <button
        type="button"
        className={styles.column}
        title={`${name}: ${label}, ${share}`}
        aria-haspopup="dialog"
        tabIndex={isTabStop ? 0 : -1}
        draggable
        onDragStart={({ dataTransfer }) => startColumnDrag(dataTransfer, name)}
        onFocus={() => onFocus(name)}
        onClick={({ currentTarget }) => offerRulesAt(name, source, currentTarget)}
      >
        <GripVertical aria-hidden />
        <Icon aria-hidden />
        <span className={styles.columnName}>{name}</span> {name.length <= SHORT_NAME && <small>{label}</small>}
        <span className={styles.share} role="img" aria-label={share}>
          <span style={{ width: `${percent}%` }} />
        </span>
      </button>
    </li>
  );
});

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll('button')];
  const at = buttons.findIndex((button) => button === event.target);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons[to]?.focus();
}

/** One stop for Tab, however many columns there are. */
const List = memo(function List({ source, facts, columns }: SourceDescription & { source: string }): ReactElement {
  const [focused, setFocused] = useState<string>();
  const stop = columns.find(({ name }) => name === focused) ?? columns[0];
  return (
    <ul aria-label={`Columns of ${source}`} onKeyDown={moveFocus}>
      {columns.map((column) => (
        <ColumnRow
          key={column.name}
          source={source}
          column={column}
          rows={facts.read - facts.unreadable}
          isTabStop={column === stop}
          onFocus={setFocused}
        />
      ))}
    </ul>
  );
});

export function Columns(): ReactElement {
  const selected = useView((state) => state.selected.at(-1));
  const source = useFlow(({ flow }) => sourceAtHand(flow, selected));
  const { description, problem, loading } = useSourceDescription(source?.name);
  const waiting = problem ? 'Select the source to see why it cannot be read.' : 'Drop in a file to see its columns.';
  // Room for the heading, the note and a good few columns, however long the list of nodes is.
  const minHeight = description ? `min(${110 + 32 * description.columns.length}px, 40vh)` : 84;
  return (
    <section className={styles.columns} aria-label="Columns" aria-busy={loading} style={{ minHeight }}>
      <div className={styles.heading}>
        <h2>Columns</h2>
        {source && (description || loading) && (
          <Button variant="link" onClick={() => openProfile({ source: source.name })}>
            Profile
          </Button>
        )}
      </div>
      {source && description ? (
        <>
          <p className={styles.caption}>
            <span>{kindOf(source).summary(source)}</span>
            Filled
          </p>
          <List source={source.name} {...description} />
          <p className={styles.note}>Click a column, or drag it onto a wire, to add a rule.</p>
        </>
      ) : (
        <p className={styles.note}>{loading ? 'Reading the file…' : waiting}</p>
      )}
    </section>
  );
}
