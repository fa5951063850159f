import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import { useAnalysis } from '../state/analysis-store';
import { countOf, groupInWords } from '../stewardship/statuses';
import type { Panel } from './panel';
import styles from './TableTabs.module.css';

function Tab({ value, label, count }: { value: string; label: string; count?: number }): ReactElement {
  return (
    <Tabs.Trigger value={value} className={styles.tab}>
      <span>{label}</span> {count !== undefined && <span className={styles.count}>{formatCount(count)}</span>}
    </Tabs.Trigger>
  );
}

const PART_LABELS = { read: 'Rows read', filtered: 'Rows filtered out', recycled: 'Recycled rows' };

export function TableTabs({ panel: { records, node, shown, counted } }: { panel: Panel }): ReactElement {
  const counts = useAnalysis(({ analysis }) => analysis.counts[node ?? '']);
  const leaving = counts?.isWaiting ? undefined : counts?.out;
  const rowsTab = (): { label: string; count?: number } => {
    if (shown.table !== 'rows') return { label: 'Rows' };
    return shown.behind ? { label: PART_LABELS[shown.behind.part] } : { label: `Rows from ${node}`, count: leaving };
  };
  return (
    <Tabs.List className={styles.tabs} aria-label="Tables">
      <Tab value="errors" label="Errors" count={records.errors?.rows} />
      {shown.table === 'status' && (
        <Tab
          value="status"
          label={groupInWords(shown.group)}
          count={counted?.errors && countOf(shown.group, counted.errors)}
        />
      )}
      <Tab value="target" label="Target" count={records.target?.rows} />
      {(records.changes || shown.table === 'changes') && (
        <Tab value="changes" label="Changes" count={records.changes?.rows} />
      )}
      {(records.matches || shown.table === 'matches') && (
        <Tab value="matches" label="Matches" count={records.matches?.rows} />
      )}
      <Tab value="summary" label="Summary" />
      <Tab value="sql" label="SQL" />
      {node !== undefined && <Tab value="rows" {...rowsTab()} />}
    </Tabs.List>
  );
}
