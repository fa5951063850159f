import { ListFilter, Search } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { formatCount } from '../../errors/wording';
import { withFilter } from '../grid/view-edits';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu';
import { type ErrorCounts, ODI, ofType } from './error-table';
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

export function RuleFilter({ panel, errors }: { panel: Panel; errors?: ErrorCounts }): ReactElement {
  const { counted, target = '', table, records, view, go } = panel;
  const rules = Object.entries(counted?.violations ?? {}).filter(([, count]) => count > 0);
  const types = [
    { type: 'F', label: 'Rejections', count: errors ? errors.errors + errors.tableChecks : 0 },
    { type: 'W', label: 'Warnings', count: errors?.warnings ?? 0 },
    { type: 'S', label: 'Static errors', count: errors?.statics ?? 0 },
  ] as const;
  const present = types.filter(({ count }) => count > 0);
  const narrow = (rule?: string): void => go({ table: 'errors', target, rule }, withFilter(view, ODI.type));
  const label = table?.rule ?? 'All rules';
  return (
    <Menu
      trigger={
        <Button
          variant="quiet"
          icon={ListFilter}
          className={styles.rule}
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
        <MenuItem key={rule} hint={formatCount(count)} onSelect={() => narrow(rule)}>
          {rule}
        </MenuItem>
      ))}
      {present.length > 1 && (
        <>
          <MenuSeparator />
          <MenuLabel>By type</MenuLabel>
          {present.map(({ type, label: name, count }) => (
            <MenuItem
              key={type}
              hint={formatCount(count)}
              onSelect={() => go({ table: 'errors', target }, withFilter(view, ODI.type, ofType(type)))}
            >
              {name}
            </MenuItem>
          ))}
        </>
      )}
    </Menu>
  );
}
