import { ArrowDown, ArrowUp, FoldHorizontal, Plus, UnfoldHorizontal } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { TableView } from '../../run/results';
import { Button } from '../ui/Button';
import styles from './Grid.module.css';
import type { PlacedColumn } from './use-column-window';
import { type Filter, takesValue, TESTS, withFilter } from './view-edits';

interface ColumnMenuProps {
  column: PlacedColumn;
  view: TableView;
  onView: (view: TableView) => void;
  onAddRule: () => void;
}

const RESIZE_STEP = 60;

export function ColumnMenu({ column, view, onView, onAddRule }: ColumnMenuProps): ReactElement {
  const filter = view.filters?.find((other) => other.column === column.index);
  const [test, setTest] = useState(filter?.test ?? 'contains');
  const [value, setValue] = useState(filter?.value ?? '');
  const sorting = (descending: boolean): { 'aria-pressed': boolean; onClick: () => void } => {
    const isOn = view.sort?.column === column.index && view.sort.descending === descending;
    const sort = isOn ? undefined : { column: column.index, descending };
    return { 'aria-pressed': isOn, onClick: () => onView({ ...view, sort }) };
  };
  const apply = (): void =>
    onView(withFilter(view, column.index, takesValue(test) ? (value ? { test, value } : undefined) : { test }));
  return (
    <>
      <Button variant="quiet" icon={ArrowUp} {...sorting(false)}>
        Sort ascending
      </Button>
      <Button variant="quiet" icon={ArrowDown} {...sorting(true)}>
        Sort descending
      </Button>
      <form action={apply}>
        <label>
          Only rows where {column.label}
          <select value={test} onChange={(event) => setTest(event.target.value as Filter['test'])}>
            {Object.entries(TESTS).map(([key, words]) => (
              <option key={key} value={key}>
                {words}
              </option>
            ))}
          </select>
        </label>
        {takesValue(test) && (
          <input
            aria-label="Text to look for"
            placeholder="Text to look for"
            value={value}
            onChange={(event) => setValue(event.target.value)}
          />
        )}
        <Button type="submit">Filter</Button>
      </form>
      {column.addRule && (
        <Button variant="quiet" icon={Plus} onClick={onAddRule}>
          Add a rule…
        </Button>
      )}
      <div className={styles.widths}>
        <Button variant="quiet" icon={FoldHorizontal} onClick={() => column.resizeBy(-RESIZE_STEP)}>
          Narrower
        </Button>
        <Button variant="quiet" icon={UnfoldHorizontal} onClick={() => column.resizeBy(RESIZE_STEP)}>
          Wider
        </Button>
      </div>
    </>
  );
}
