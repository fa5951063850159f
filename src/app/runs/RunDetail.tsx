import { Table2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import type { TargetSummary } from '../../run/results';
import { hasLoaded, type RunRecord } from '../../run/workspace/runs';
import { readTables } from '../../workspace/tables.browser';
import { WritesLink } from '../govern/Writes';
import { ReportMenu, ScorecardButton } from '../sharing/MenuItems';
import type { AccountBasis } from '../results/account';
import { RowAccount } from '../results/RowAccount';
import { Banner } from '../results/RunNotice';
import { designerOf, navigate } from '../state/route';
import { useView } from '../state/view-store';
import { Button } from '../ui/Button';
import { useStored } from '../state/stored';
import { failureOf, formatDuration, formatMoment } from './run-words';
import styles from './RunDetail.module.css';
import { RunStatus } from './RunStatus';
import { Steps } from './Steps';
import { Trends } from './Trends';
import { UndoLoad } from './UndoLoad';

function TargetCounts({
  name,
  counts,
  outcome,
}: {
  name: string;
  counts: TargetSummary;
  outcome: AccountBasis;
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
      <RowAccount account={counts} outcome={outcome} />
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
  const stored = useStored(() => readTables(flowId), [flowId]);
  const hasTables = stored?.state.summary?.session === session;
  return (
    <article className={styles.detail} aria-label={`Run ${session} of ${flowName}`}>
      <header>
        <div>
          <h2>
            {flowName}, run {session}
          </h2>
          <p className={styles.quiet}>
            <RunStatus run={run} /> {formatMoment(run.startedAt)} · took {formatDuration(run.milliseconds)}
            {run.scheduled
              ? ` · scheduled${run.scheduled.delivery ? `, for ${run.scheduled.delivery}` : ''}`
              : run.by && ` · by ${run.by}`}
          </p>
        </div>
        <WritesLink run={run} />
        {stored?.state.undo?.session === session && <UndoLoad stored={stored} />}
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
        <TargetCounts
          key={name}
          name={name}
          counts={counts}
          outcome={!hasLoaded(run) ? 'stopped' : run.undone ? 'undone' : 'loaded'}
        />
      ))}
      <div className={styles.heading}>
        <h3>Errors by rule, over this flow’s deliveries</h3>
        <ScorecardButton run={run} />
      </div>
      <Trends flowId={flowId} />
      <h3>Steps</h3>
      <div className={styles.steps}>
        <Steps key={session} steps={run.steps} />
      </div>
    </article>
  );
}
