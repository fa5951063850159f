import { Columns3, List, ListFilter, Search, Table2 } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { formatCount } from '../../errors/wording';
import { withFilter } from '../grid/view-edits';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu';
import { type ErrorTableCounts, ofType } from './error-table';
import { useLook } from './look';
import type { Panel } from './panel';
import styles from './Results.module.css';

const TYPING_PAUSE = 250;

export function SearchBox({ panel: { view, setView } }: { panel: Panel }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [draft, setDraft] = useState<string>();
  const search = useEffectEvent((text: string) => {
    setView({ ...view, search: text || undefined });
    setDraft(undefined);
  });
  useEffect(() => {
    const timer = draft === undefined ? undefined : setTimeout(() => search(draft), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [draft]);
  const text = draft ?? view.search ?? '';
  if (!isOpen && !text) return <IconButton icon={Search} label="Search the rows" onClick={() => setOpen(true)} />;
  return (
    <input
      type="search"
      className={styles.search}
      aria-label="Search the rows"
      placeholder="Search the rows"
      autoFocus={isOpen}
      value={text}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={() => setOpen(true)}
      onBlur={() => setOpen(false)}
    />
  );
}

/** Switches between the list of errors and ODI's table, and shows a table's other columns. */
export function LookButtons({ panel: { table } }: { panel: Panel }): ReactElement {
  const { isList, hasExtras } = useLook();
  const isErrors = table?.role === 'errors';
  return (
    <>
      {(table?.role === 'summary' || (isErrors && !isList)) && (
        <IconButton
          icon={Columns3}
          label="Show ODI’s other columns"
          aria-pressed={hasExtras}
          onClick={() => useLook.setState({ hasExtras: !hasExtras })}
        />
      )}
      {isErrors && (
        <Button
          variant="quiet"
          icon={isList ? Table2 : List}
          className={styles.tool}
          aria-label={isList ? 'Show as a table' : 'Show as a list'}
          title={
            isList ? 'Every column of each error’s row, to sort and filter' : 'Each error with its value and its reason'
          }
          onClick={() => useLook.setState({ isList: !isList })}
        >
          {isList ? 'Table' : 'List'}
        </Button>
      )}
    </>
  );
}

export function RuleFilter({ panel, errors }: { panel: Panel; errors?: ErrorTableCounts }): ReactElement {
  const { counted, target = '', table, records, view, go, ruleNow } = panel;
  const rules = Object.entries(counted?.violations ?? {}).filter(([, count]) => count > 0);
  const types = [
    { type: 'F', label: 'Rejections', count: errors ? errors.errors + errors.tableChecks : 0 },
    { type: 'W', label: 'Warnings', count: errors?.warnings ?? 0 },
    { type: 'S', label: 'Static errors', count: errors?.statics ?? 0 },
  ] as const;
  const present = types.filter(({ count }) => count > 0);
  const narrow = (rule?: string): void =>
    go({ table: 'errors', target, rule }, errors ? withFilter(view, errors.places.type) : view);
  const label = table?.rule ?? 'All rules';
  return (
    <Menu
      trigger={
        <Button
          variant="quiet"
          icon={ListFilter}
          className={styles.tool}
          aria-label={`Filter by rule: ${label}`}
          data-on={table?.rule && true}
        >
          <span>{label}</span>
        </Button>
      }
    >
      <MenuItem hint={formatCount(records.errors?.rows ?? 0)} onSelect={() => narrow()}>
        All rules
      </MenuItem>
      {rules.map(([rule, count]) => (
        <MenuItem key={rule} hint={formatCount(count)} onSelect={() => narrow(ruleNow(rule))}>
          {ruleNow(rule)}
        </MenuItem>
      ))}
      {errors && present.length > 1 && (
        <>
          <MenuSeparator />
          <MenuLabel>By type</MenuLabel>
          {present.map(({ type, label: name, count }) => (
            <MenuItem
              key={type}
              hint={formatCount(count)}
              onSelect={() =>
                go({ table: 'errors', target }, withFilter(view, errors.places.type, ofType(type, errors.places)))
              }
            >
              {name}
            </MenuItem>
          ))}
        </>
      )}
    </Menu>
  );
}
