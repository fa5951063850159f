import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { TableShape, TableView } from '../../run/results';
import { Button } from '../ui/Button';
import type { GridColumn } from './columns';
import styles from './Grid.module.css';
import { type Filter, isNarrowed, TESTS, withFilter } from './view-edits';

interface FilterBarProps {
  shape: TableShape;
  /** Hidden ones too. */
  columns: GridColumn[];
  view: TableView;
  onView: (view: TableView) => void;
}

function inWords({ column: index, test, value }: Filter, columns: GridColumn[]): string {
  const column = columns.find((other) => other.index === index);
  const meaning = value === undefined ? undefined : column?.words?.[value];
  if (meaning && test === 'equals') return `${column?.label}: ${meaning}`;
  return `${column?.label} ${TESTS[test]}${value === undefined ? '' : ` “${value}”`}`;
}

function Chip({ action, onClick, children }: { action: string; onClick: () => void; children: string }): ReactElement {
  return (
    <button type="button" className={styles.chip} aria-label={`${action}: ${children}`} onClick={onClick}>
      <span>{children}</span>
      <X aria-hidden />
    </button>
  );
}

/** Says what narrows and orders a table, and lets each be taken off. */
export function FilterBar({ shape, columns, view, onView }: FilterBarProps): ReactElement {
  const sorted = columns.find(({ index }) => index === view.sort?.column);
  return (
    <div className={styles.filters}>
      <output>
        {formatCount(shape.rows)} of {counted(shape.total, 'row')}
      </output>
      {view.filters?.map((filter) => (
        <Chip key={filter.column} action="Remove the filter" onClick={() => onView(withFilter(view, filter.column))}>
          {inWords(filter, columns)}
        </Chip>
      ))}
      {sorted && (
        <Chip action="Remove the sort" onClick={() => onView({ ...view, sort: undefined })}>
          {`${sorted.label}, ${view.sort?.descending ? 'descending' : 'ascending'}`}
        </Chip>
      )}
      {isNarrowed(view) && (
        <Button variant="link" onClick={() => onView({ sort: view.sort })}>
          Clear filters
        </Button>
      )}
    </div>
  );
}
