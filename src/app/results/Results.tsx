import { Maximize2, Minimize2 } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type KeyboardEvent, type ReactElement, useMemo, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { TargetNode } from '../../nodes/target';
import { ProfileButton } from '../profile/ProfileButton';
import { FixButton } from '../fixing/FixButton';
import { UndoLoad } from '../runs/UndoLoad';
import { show, type Shown } from '../state/view-store';
import { StatusCounts } from '../stewardship/StatusCounts';
import { IconButton } from '../ui/Button';
import { DownloadButton } from './DownloadButton';
import { countErrors, type ErrorTableCounts, errorsInWords } from './error-table';
import { LookButtons, RuleFilter, SearchBox } from './GridTools';
import { own, type Panel, usePanel } from './panel';
import { PanelAccount } from './PanelAccount';
import { PanelBody } from './PanelBody';
import styles from './Results.module.css';
import { RunNotice } from './RunNotice';
import { TableTabs } from './TableTabs';
import { useLoaded } from './use-loaded';
import { AnalysisWait } from './Waiting';

function useErrorCounts(stored: string | undefined): ErrorTableCounts | undefined {
  const load = useMemo(() => (stored === undefined ? undefined : () => countErrors({ stored })), [stored]);
  const { value, isWaiting } = useLoaded(load);
  return load && !isWaiting ? value : undefined;
}

function noteOn(
  { table, records, last, counted: counts, graph, target }: Panel,
  errors?: ErrorTableCounts,
): string | undefined {
  const loadedIn = table?.role === 'target' ? records.target?.session : undefined;
  const { connection }: Partial<TargetNode> = graph.find(target) ?? {};
  if (loadedIn !== undefined && connection) return `Only the rows of run ${loadedIn}. The table is in ${connection}.`;
  if (loadedIn !== undefined && loadedIn !== last.run?.session) return `As run ${loadedIn} left it`;
  if (table?.role !== 'errors' || !errors) return undefined;
  if (table.ruleInRun === undefined || !counts) return errorsInWords(errors, counts?.rejected);
  return `${formatCount(own(counts.violations, table.ruleInRun) ?? 0)} of ${counted(records.errors?.rows ?? 0, 'error')}`;
}

function showTab(table: Shown['table'], { target = '', node = '', records }: Panel): void {
  if (table === 'rows') show({ table, node });
  else if (table === 'changes' || table === 'matches') show({ table, node: records[table]?.node ?? '' });
  else if (table !== 'status') show(table === 'errors' || table === 'target' ? { table, target } : { table });
}

function TargetPicker({ panel: { graph, target, shown } }: { panel: Panel }): ReactElement | null {
  if (graph.targets.length < 2) return null;
  const table = shown.table === 'target' ? 'target' : 'errors';
  return (
    <select
      aria-label="Target"
      className={styles.picker}
      title={target}
      value={target}
      onChange={(event) => show({ table, target: event.target.value })}
    >
      {graph.targets.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** The panel under the canvas: the row account, and one table. */
export function Results(): ReactElement {
  const panel = usePanel();
  const { shown, table, last, records } = panel;
  const [isExpanded, setExpanded] = useState(false);
  const errors = useErrorCounts(records.errors?.id);
  const note = noteOn(panel, errors);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !event.defaultPrevented) setExpanded(false);
  };
  return (
    <Tabs.Root asChild value={shown.table} onValueChange={(tab) => showTab(tab as Shown['table'], panel)}>
      <section
        aria-label="Results"
        className={styles.results}
        data-expanded={isExpanded || undefined}
        onKeyDown={onKeyDown}
      >
        <RunNotice panel={panel} />
        <div className={styles.top}>
          <TargetPicker panel={panel} />
          <PanelAccount panel={panel} errors={errors} />
          <FixButton panel={panel} />
          <DownloadButton panel={panel} />
        </div>
        <StatusCounts panel={panel} />
        <div className={styles.bar}>
          <TableTabs panel={panel} />
          <span className={styles.note}>{note && <span>{note}</span>}</span>
          {table?.role === 'errors' && <RuleFilter panel={panel} errors={errors} />}
          {shown.table === 'target' && <UndoLoad stored={last.stored} />}
          <LookButtons panel={panel} />
          <ProfileButton panel={panel} />
          {table && <SearchBox key={table.name} panel={panel} />}
          <IconButton
            icon={isExpanded ? Minimize2 : Maximize2}
            label={isExpanded ? 'Back to the flow' : 'Expand the results'}
            onClick={() => setExpanded(!isExpanded)}
          />
        </div>
        <Tabs.Content value={shown.table} className={styles.body} tabIndex={-1}>
          <PanelBody panel={panel} />
          <AnalysisWait />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
