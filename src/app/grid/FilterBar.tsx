import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { TableShape, TableView } from '../../run/results';
import { Button } from '../ui/Button';
import type { GridColumn } from './columns';
import styles from './Grid.module.css';
import { type Filter, TESTS, withFilter } from './view-edits';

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

/** Says what narrows a grid, and lets each filter be taken off. */
export function FilterBar({ shape, columns, view, onView }: FilterBarProps): ReactElement {
  return (
    <div className={styles.filters}>
      <output>
        {formatCount(shape.rows)} of {counted(shape.total, 'row')}
      </output>
      {view.filters?.map((filter) => (
        <button
          key={filter.column}
          type="button"
          className={styles.chip}
          aria-label={`Remove the filter: ${inWords(filter, columns)}`}
          onClick={() => onView(withFilter(view, filter.column))}
        >
          <span>{inWords(filter, columns)}</span>
          <X aria-hidden />
        </button>
      ))}
      <Button variant="link" onClick={() => onView({ sort: view.sort })}>
        Clear filters
      </Button>
    </div>
  );
}
