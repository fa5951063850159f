import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { GripVertical } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { formatCount, isMatch } from '../../errors/wording';
import type { Delivered, DeliveredColumn } from '../../flow/delivered';
import type { Graph } from '../../flow/graph';
import { stampOf } from '../../flow/source-files';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { offerRulesAt } from '../column-rules/offer';
import { useGraph } from '../inspector/use-graph';
import { openProfile } from '../profile/store';
import { useFlow } from '../state/flow-store';
import { useRun } from '../state/run-store';
import { useDelivered } from '../state/use-delivered';
import { nodeAtHand, useView } from '../state/view-store';
import { Button } from '../ui/Button';
import { COLUMN_TYPES } from '../ui/column-types';
import { startColumnDrag } from './dragged';
import styles from './Palette.module.css';
import { SearchBox } from './SearchBox';

const isSource = (node: FlowNode): boolean => hasRole(node, 'source');
const firstSourceOf = (graph: Graph, table: FlowNode): FlowNode | undefined => graph.starts(table).find(isSource);

/** The table of the selected node's rows, or else that of the first target, or else the first source. */
function tableAtHand(graph: Graph, selected: string | undefined): FlowNode | undefined {
  const tables = [graph.find(selected), graph.targets[0]].flatMap((node) => (node ? graph.tableOf(node) : []));
  return tables.find((table) => firstSourceOf(graph, table)) ?? graph.flow.nodes.find(isSource);
}

/** A longer name needs the room, and leaves the type to its icon. */
const SHORT_NAME = 9;
/** A longer name takes two lines, since it is often its end that tells it from the next. */
const ONE_LINE = 16;
/** --size-control, and the room between two rows. */
const [ROW_HEIGHT, GAP] = [28, 2];

interface RowProps {
  source: string;
  column: DeliveredColumn;
  rows: number;
  index: number;
  count: number;
  isTabStop: boolean;
  onFocus: (index: number) => void;
}

const ColumnRow = memo(function ColumnRow(props: RowProps): ReactElement {
  const { source, column, rows, index, count, isTabStop, onFocus } = props;
  const { name, kind, filled } = column;
  const { label, Icon } = COLUMN_TYPES[kind];
  const share = `${formatCount(filled)} of ${formatCount(rows)} filled`;
  // A column with any gap must not look full.
  const percent = rows === 0 ? 0 : Math.min((100 * filled) / rows, filled < rows ? 90 : 100);
  return (
    <li aria-posinset={index + 1} aria-setsize={count} style={{ top: index * (ROW_HEIGHT + GAP) }}>
      <button
        type="button"
        className={styles.column}
        title={`${name}: ${label}, ${share}`}
        aria-haspopup="dialog"
        tabIndex={isTabStop ? 0 : -1}
        draggable
        onDragStart={({ dataTransfer }) => startColumnDrag(dataTransfer, { name, source })}
        onFocus={() => onFocus(index)}
        onClick={({ currentTarget }) => offerRulesAt(name, source, currentTarget)}
      >
        <GripVertical aria-hidden />
        <Icon aria-hidden />
        <span className={styles.columnName} data-long={name.length > ONE_LINE || undefined}>
          {name}
        </span>{' '}
        {name.length <= SHORT_NAME && <small>{label}</small>}
        <span className={styles.share} role="img" aria-label={share}>
          <span style={{ width: `${percent}%` }} />
        </span>
      </button>
    </li>
  );
});

/** One stop for Tab, however many columns there are. Only that one and those near the screen are drawn. */
const List = memo(function List({ source, rows, columns }: Delivered & { source: string }): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState(0);
  const count = columns.length;
  const stop = focused < count ? focused : 0;
  // oxlint-disable-next-line react/incompatible-library -- Nothing memoises what it returns.
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    gap: GAP,
    overscan: 8,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), stop])].sort((a, b) => a - b),
  });

  function moveFocus(event: KeyboardEvent<HTMLElement>): void {
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / (ROW_HEIGHT + GAP));
    const [PageUp, PageDown] = [Math.max(0, stop - page), Math.min(count - 1, stop + page)];
    const to = { ArrowDown: stop + 1, ArrowUp: stop - 1, PageUp, PageDown, Home: 0, End: count - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (!columns[to]) return;
    flushSync(() => setFocused(to));
    scroller.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  return (
    <div ref={scroller} className={styles.list}>
      <ul aria-label={`Columns of ${source}`} style={{ height: list.getTotalSize() }} onKeyDown={moveFocus}>
        {list.getVirtualIndexes().map((index) => {
          const column = columns[index];
          const rest = { source, index, count, rows, onFocus: setFocused };
          return column && <ColumnRow key={column.name} column={column} isTabStop={index === stop} {...rest} />;
        })}
      </ul>
    </div>
  );
});

/** More than these are quicker to search than to scroll through. */
const FEW_COLUMNS = 20;

function ColumnsOf({ source, description }: { source: FlowNode; description: Delivered }): ReactElement {
  const [typed, setTyped] = useState('');
  const isSearchable = description.columns.length > FEW_COLUMNS;
  const query = isSearchable ? typed : '';
  const found = useMemo(() => description.columns.filter(({ name }) => isMatch(name, query)), [description, query]);

  function enterList(event: KeyboardEvent<HTMLElement>): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    const column = event.currentTarget.closest('section')?.querySelector<HTMLElement>('li [tabindex="0"]');
    column?.focus();
    if (event.key === 'Enter') column?.click();
  }

  return (
    <>
      {isSearchable && <SearchBox label="Search columns" value={query} onChange={setTyped} onKeyDown={enterList} />}
      <p className={styles.caption}>
        <span>{query.trim() ? `${formatCount(found.length)} found` : source.name}</span>
        Filled
      </p>
      <List key={query} source={source.name} {...description} columns={found} />
      <p className={styles.note}>
        {found.length > 0 ? 'Click one to give it a rule.' : 'No column has that in its name.'}
      </p>
    </>
  );
}

export function Columns(): ReactElement {
  const selected = useView(nodeAtHand);
  const graph = useGraph();
  const table = tableAtHand(graph, selected);
  const source = table && firstSourceOf(graph, table);
  const { delivered: description, hasProblem, loading } = useDelivered(graph, table);
  const wasCancelled = useRun((state) => state.wasCancelled);
  const hasFile = useFlow(({ files }) => source && hasRole(source, 'source') && stampOf(source, files));
  const absent = wasCancelled && hasFile ? 'Reading was cancelled.' : 'Drop in a file to see its columns.';
  const waiting = hasProblem ? 'Select the source to see why it cannot be read.' : absent;
  // Room for the heading, the note and a good few columns, however long the list of nodes is.
  const minHeight = description ? `min(${110 + (ROW_HEIGHT + GAP) * description.columns.length}px, 52vh)` : 84;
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
      {table && description ? (
        <ColumnsOf key={table.name} source={table} description={description} />
      ) : (
        <p className={styles.note}>{loading ? 'Reading the file…' : waiting}</p>
      )}
    </section>
  );
}
