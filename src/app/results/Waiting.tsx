import type { ReactElement } from 'react';
import { useAnalysis } from '../state/analysis-store';
import { cancelWork, resumeAnalysis, useRun } from '../state/run-store';
import { Button } from '../ui/Button';
import { ProgressBar } from '../ui/ProgressBar';
import styles from './Notices.module.css';

/** Shows once it has been on the page for 300 ms, so that a short wait does not flicker. */
export function Waiting({ label, fraction }: { label: string; fraction?: number }): ReactElement {
  return (
    <div className={styles.waiting}>
      <span>{label}</span>
      <ProgressBar label={label} fraction={fraction} />
      <Button variant="link" onClick={cancelWork}>
        Cancel
      </Button>
    </div>
  );
}

/** The wait for a grid's rows. It gives way to that for the live counts, which can say how far a file is read. */
export function RowsWait(): ReactElement | null {
  return useAnalysis(({ fresh, progress }) => !fresh && !!progress) ? null : <Waiting label="Fetching the rows" />;
}

/** The wait for the live counts, which takes in the loading of a file. */
export function AnalysisWait(): ReactElement | null {
  const { fresh, progress } = useAnalysis();
  const { wasCancelled, progress: running } = useRun();
  if (fresh || running) return null;
  const { label = 'Counting the rows', detail, fraction } = progress ?? {};
  if (!wasCancelled) return <Waiting label={detail ? `${label}: ${detail}` : label} fraction={fraction} />;
  return (
    <div className={styles.waiting}>
      <span>Stopped. The counts are not up to date.</span>
      <Button variant="link" onClick={resumeAnalysis}>
        Go on
      </Button>
    </div>
  );
}
