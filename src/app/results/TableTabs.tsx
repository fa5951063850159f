import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import { useAnalysis } from '../state/analysis-store';
import type { Panel } from './panel';
import styles from './TableTabs.module.css';

function Tab({ value, label, count }: { value: string; label: string; count?: number }): ReactElement {
  return (
    <Tabs.Trigger value={value} className={styles.tab}>
      <span>{label}</span> {count !== undefined && <span className={styles.count}>{formatCount(count)}</span>}
    </Tabs.Trigger>
  );
}

export function TableTabs({ panel: { records, node, shown } }: { panel: Panel }): ReactElement {
  const leaving = useAnalysis(({ analysis }) => analysis.counts[node ?? '']?.out);
  return (
    <Tabs.List className={styles.tabs} aria-label="Tables">
      <Tab value="errors" label="Errors" count={records.errors?.rows} />
      <Tab value="target" label="Target" count={records.target?.rows} />
      <Tab value="summary" label="Summary" />
      <Tab value="sql" label="SQL" />
      {node !== undefined && (
        <Tab
          value="rows"
          {...(shown.table === 'rows' ? { label: `Rows from ${node}`, count: leaving } : { label: 'Rows' })}
        />
      )}
    </Tabs.List>
  );
}
