import { useLiveQuery } from 'dexie-react-hooks';
import { Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { CHECK_TABLE } from '../../flow/problems';
import type { TargetSummary } from '../../run/results';
import { hasLoaded, type RunRecord } from '../../workspace/records';
import { storage } from '../../workspace/storage.browser';
import { WritesLink } from '../govern/Writes';
import { ReportMenu } from '../handover/MenuItems';
import { RowAccount } from '../results/RowAccount';
import { Banner } from '../results/RunNotice';
import { designerOf, navigate } from '../state/route';
import { useView } from '../state/view-store';
import { Button } from '../ui/Button';
import { failureOf, formatDuration, formatMoment } from './run-words';
import styles from './RunDetail.module.css';
import { RunStatus } from './RunStatus';
import { Steps } from './Steps';
import { Trends } from './Trends';
import { UndoLoad } from './UndoLoad';

function TargetCounts({
  name,
  counts,
  isLoaded,
}: {
  name: string;
  counts: TargetSummary;
  isLoaded: boolean;
}): ReactElement {
  const figures = [
    ['Rows inserted', counts.inserted] as const,
    ['Rows updated', counts.updated] as const,
    ...Object.entries(counts.violations).map(([rule, count]) => [`Errors of ${rule}`, count] as const),
    ...Object.entries(counts.unknown).map(([rule, count]) => [`Passed ${rule} as empty`, count] as const),
  ];
  return (
    <section className={styles.target} aria-label={`Target ${name}`}>
      <h4>{name}</h4>
      <RowAccount account={counts} outcome={isLoaded ? 'loaded' : 'stopped'} />
      <dl>
        {figures.map(([label, count]) => (
          <div key={label}>
            <dt>{label}</dt> <dd>{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** With nothing asked for, the results panel shows the last run's tables. */
function openTables(flowId: string): void {
  useView.setState({ shown: undefined });
  navigate(designerOf(flowId));
}

export function RunDetail({ run, flowName }: { run: RunRecord; flowName: string }): ReactElement {
  const { flowId, session, status } = run;
  const shelf = useLiveQuery(() => storage.shelves.get(flowId), [flowId]);
  const hasTables = shelf?.tables[CHECK_TABLE]?.session === session;
  return (
    <article className={styles.detail} aria-label={`Run ${session} of ${flowName}`}>
      <header>
        <div>
          <h2>
            {flowName}, run {session}
          </h2>
          <p className={styles.quiet}>
            <RunStatus run={run} /> {formatMoment(run.startedAt)} · took {formatDuration(run.milliseconds)}
          </p>
        </div>
        <WritesLink run={run} />
        {shelf?.beforeLoad?.session === session && <UndoLoad shelf={shelf} />}
        {run.summary && <ReportMenu run={run} hasTables={hasTables} />}
        {hasTables ? (
          <Button icon={Table2} onClick={() => openTables(flowId)}>
            Open its tables
          </Button>
        ) : (
          <p className={styles.quiet}>Only the latest tables of a flow are kept.</p>
        )}
      </header>
      {status === 'error' && (
        <Banner tone="rejected" title={failureOf(run)}>
          {run.problems.map(describeProblem).join(' ')}
        </Banner>
      )}
      {run.summary && <h3>Rows</h3>}
      {Object.entries(run.summary?.targets ?? {}).map(([name, counts]) => (
        <TargetCounts key={name} name={name} counts={counts} isLoaded={hasLoaded(run)} />
      ))}
      <h3>Errors by rule, over this flow’s runs</h3>
      <Trends flowId={flowId} />
      <h3>Steps</h3>
      <div className={styles.steps}>
        <Steps key={session} steps={run.steps} />
      </div>
    </article>
  );
}
