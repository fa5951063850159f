import { type ReactElement, useMemo, useState } from 'react';
import type { Graph } from '../../flow/graph';
import type { FlowNode } from '../../nodes/kind';
import { hasRole } from '../../nodes/registry';
import { useGraph } from '../inspector/use-graph';
import { Placeholder } from '../results/Placeholder';
import { useFlow } from '../state/flow-store';
import { ColumnTable } from './ColumnTable';
import { Comparison } from './Comparison';
import { Footer } from './Footer';
import { Header } from './Header';
import { JobPanel, JobProgress } from './Job';
import { Notes } from './Notes';
import styles from './page.module.css';
import { RowsDialog } from './RowsDialog';
import { type ProfileRequest, useAsked } from './store';
import { Tools } from './Tools';
import { useAdvice } from './use-advice';
import { useReport } from './use-report';
import type { TableChoice } from './use-tables';

/** The node whose rows are on show, if the flow has one. Rules go there. */
function nodeOf(asked: ProfileRequest, graph: Graph): FlowNode | undefined {
  if ('table' in asked) return graph.targets.find(({ name }) => name === asked.table);
  return 'source' in asked && asked.sheet === undefined ? graph.find(asked.source) : undefined;
}

function Profile({ asked }: { asked: ProfileRequest }): ReactElement {
  const node = nodeOf(asked, useGraph());
  const source = node && hasRole(node, 'source') ? node : undefined;
  const report = useReport(asked);
  const { record, isWaiting } = report;
  const profile = record?.profile;
  const columns = profile?.columns ?? report.firstColumns;
  const advice = useAdvice(record, node?.name);
  const [search, setSearch] = useState('');
  const [other, setOther] = useState<TableChoice>();
  return (
    <div className={styles.page}>
      <Header asked={asked} record={record} source={source} isWaiting={isWaiting} />
      <Notes asked={asked} record={record} source={source} advice={advice} />
      {record && profile && (
        <Tools {...{ asked, record, profile, advice, search, other }} onSearch={setSearch} onCompare={setOther} />
      )}
      {columns.length === 0 && !profile ? (
        <JobPanel report={report} canRetry={!('record' in asked)} />
      ) : (
        <>
          {isWaiting && <JobProgress progress={report.progress} />}
          {record && profile && other ? (
            <Comparison
              key={JSON.stringify(other.asked)}
              record={record}
              asked={asked}
              other={other.asked}
              search={search}
              isHeld={isWaiting}
            />
          ) : (
            <ColumnTable columns={columns} isUnfinished={!profile} search={search} source={source} advice={advice} />
          )}
        </>
      )}
      {record && profile && <RowsDialog record={record} profile={profile} node={node?.name} />}
      <Footer node={node} />
    </div>
  );
}

/** What is in a table, column by column, and the rules that it suggests. */
export function ProfilePage(): ReactElement {
  const id = useFlow((state) => state.id);
  const chosen = useAsked((all) => all[id]);
  const isGone = useFlow(
    ({ flow }) => chosen && 'source' in chosen && !flow.nodes.some(({ name }) => name === chosen.source),
  );
  const source = useFlow(({ flow }) => flow.nodes.find((node) => hasRole(node, 'source'))?.name);
  const first = useMemo(() => (source === undefined ? undefined : { source }), [source]);
  const asked = chosen && !isGone ? chosen : first;
  if (asked) return <Profile key={JSON.stringify(asked)} asked={asked} />;
  return <Placeholder title="Nothing to profile yet">Drop in a file, and it becomes a source.</Placeholder>;
}
