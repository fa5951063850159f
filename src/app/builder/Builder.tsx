import { Plus, X } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { flushSync } from 'react-dom';
import fieldStyles from '../inspector/fields/fields.module.css';
import { Button, IconButton } from '../ui/Button';
import styles from './Builder.module.css';
import { ClauseRow, type Columns } from './ClauseRow';
import { blankClause, blankGroup, type Clause, type Group, isGroup } from './model';

interface BuilderProps extends Columns {
  label: string;
  group: Group;
  onChange: (group: Group) => void;
  /** Set for a group inside another. */
  onRemove?: () => void;
}

/** A condition as tests of columns, in groups of which all or any must hold. */
export function Builder({ label, group, onChange, onRemove, ...columns }: BuilderProps): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  const { join, items } = group;
  const setItems = (next: Group['items']): void => onChange({ join, items: next });
  /** The button that was pressed may be gone, so the focus moves to the test where the work goes on. */
  const setAndFocus = (next: Group['items'], place: number): void => {
    flushSync(() => setItems(next));
    list.current?.children[Math.min(place, next.length - 1)]?.querySelector('input')?.focus();
  };
  const add = (item: Clause | Group): void => setAndFocus([...items, item], items.length);
  const remove = (place: number): void => {
    if (items.length > 1) setAndFocus(items.toSpliced(place, 1), place);
    else if (onRemove) onRemove();
    else setAndFocus([blankClause()], 0);
  };
  return (
    <div role="group" aria-label={`${label} builder`} className={styles.group}>
      {(items.length > 1 || onRemove) && (
        <div className={styles.join}>
          <select
            aria-label="How the tests combine"
            className={fieldStyles.select}
            value={join}
            onChange={({ target }) => onChange({ items, join: target.value === 'OR' ? 'OR' : 'AND' })}
          >
            <option value="AND">All of these</option>
            <option value="OR">Any of these</option>
          </select>
          {onRemove && (
            <IconButton label={`Remove ${label.toLowerCase()}`} icon={X} repeats={false} onClick={onRemove} />
          )}
        </div>
      )}
      <div ref={list} className={styles.items}>
        {items.map((item, place) => {
          const shared = {
            ...columns,
            label: `${isGroup(item) ? 'Group' : 'Test'} ${place + 1}`,
            onChange: (next: Clause | Group) => setItems(items.with(place, next)),
            onRemove: () => remove(place),
          };
          return isGroup(item) ? (
            <Builder key={place} {...shared} group={item} />
          ) : (
            <ClauseRow key={place} {...shared} clause={item} />
          );
        })}
      </div>
      <div className={styles.adding}>
        <Button variant="link" icon={Plus} onClick={() => add(blankClause())}>
          Add a test
        </Button>
        {!onRemove && (
          <Button variant="link" icon={Plus} onClick={() => add(blankGroup(join === 'AND' ? 'OR' : 'AND'))}>
            Add a group
          </Button>
        )}
      </div>
    </div>
  );
}
