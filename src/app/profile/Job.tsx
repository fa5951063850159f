import { Circle, LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import { PROFILE_STEPS } from '../../profile/types';
import type { Progress } from '../../run/results';
import type { ProfileRecord } from '../../workspace/records';
import { formatDuration } from '../runs/run-words';
import { Button } from '../ui/Button';
import { ProgressBar } from '../ui/ProgressBar';
import { Status } from '../ui/Status';
import { onScreen } from '../ui/on-screen';
import { cancelProfiling } from './cancel';
import styles from './job.module.css';
import { useCellLimit } from './store';
import type { Report } from './use-report';

const STEPS: string[] = Object.values(PROFILE_STEPS);

export function CellLimit(): ReactElement {
  const { maxCells } = useCellLimit();
  return (
    <label className={styles.limit}>
      Refuse a table of more than
      <input
        aria-label="Cell limit"
        inputMode="numeric"
        defaultValue={formatCount(maxCells)}
        onChange={({ target }) => {
          const cells = Number(target.value.replaceAll(/[\s,]/g, ''));
          if (Number.isSafeInteger(cells) && cells > 0) useCellLimit.setState({ maxCells: cells });
        }}
        onBlur={({ target }) => (target.value = formatCount(maxCells))}
      />
      cells
    </label>
  );
}

/** The steps of a job that has ended, as its `record` has them, or else of one that is `at` some step. */
export function JobSteps({ record, at = STEPS[0] }: { record?: ProfileRecord; at?: string }): ReactElement {
  // A failure is stored too, so the step that failed is the one before that.
  const last = record?.steps.findLast(({ label }) => label !== PROFILE_STEPS.store)?.label;
  const reached = record?.status === 'completed' ? STEPS.length : STEPS.indexOf((record ? last : at) ?? '');
  return (
    <ol className={styles.steps} aria-label="Steps">
      {STEPS.map((label, index) => {
        const took = record?.steps.find((step) => step.label === label)?.milliseconds;
        const isUnderWay = !record && index === reached;
        return (
          <li key={label} aria-current={isUnderWay && 'step'}>
            {index < reached && <Status tone="passed" />}
            {index === reached && (record ? <Status tone="rejected" /> : <LoaderCircle aria-hidden />)}
            {index > reached && <Circle aria-hidden />}
            {label}
            <small>
              {index < reached && (took === undefined ? 'Done' : formatDuration(took))}
              {index === reached && record && 'Failed'}
            </small>
          </li>
        );
      })}
    </ol>
  );
}

export function JobProgress({ progress }: { progress?: Pick<Progress, 'label'> & Partial<Progress> }): ReactElement {
  return (
    <div className={styles.progress}>
      <output>{progress?.label ?? 'Starting'}</output>
      <ProgressBar label="Profiling" fraction={progress?.fraction} />
      {progress?.detail}
      <Button variant="link" onClick={cancelProfiling}>
        Cancel
      </Button>
    </div>
  );
}

/** Stands in for a profile that is being made, or could not be. */
export function JobPanel({
  report,
  canRetry,
}: {
  report: Omit<Report, 'firstColumns'>;
  canRetry: boolean;
}): ReactElement {
  const { record, problem, progress, retry } = report;
  return (
    <section className={styles.job} aria-label="Profiling job">
      {problem ? (
        <div role="alert">
          <h2>{problem.cause}</h2>
          <p>{onScreen(problem.remedy)}</p>
        </div>
      ) : (
        <h2>Profiling</h2>
      )}
      {problem ? record && <JobSteps record={record} /> : <JobSteps at={progress?.label} />}
      {!problem && <JobProgress progress={progress} />}
      {problem && canRetry && (
        <>
          {record && <CellLimit />}
          <Button variant="primary" onClick={retry}>
            Try again
          </Button>
        </>
      )}
    </section>
  );
}
