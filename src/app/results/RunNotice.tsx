import type { ReactElement, ReactNode } from 'react';
import { describeProblem, type Problem } from '../../errors/sluice-error';
import { listed } from '../../errors/wording';
import { unpublished } from '../../run/workspace/runs';
import { WritesLink } from '../govern/Writes';
import { failureOf, formatMoment } from '../runs/run-words';
import { type LastRun, sendTheRest, startRun, useRun } from '../state/run-store';
import { reveal } from '../state/view-store';
import { Button } from '../ui/Button';
import { Status, type Tone } from '../ui/Status';
import { onScreen } from '../ui/on-screen';
import styles from './Notices.module.css';
import type { Panel } from './panel';

export function Banner({ tone, title, children }: { tone: Tone; title: string; children: ReactNode }): ReactElement {
  return (
    <div role={tone === 'rejected' ? 'alert' : 'status'} className={styles.banner} data-tone={tone}>
      <Status tone={tone}>{title}</Status> {children}
    </div>
  );
}

function ProblemText({ problem }: { problem: Problem }): ReactElement {
  const { node, field } = problem;
  return (
    <>
      {onScreen(describeProblem(problem)).replace(', so no target was changed', '')}{' '}
      {node !== undefined && (
        <Button variant="link" onClick={() => reveal(node, field)}>
          Show {node}
        </Button>
      )}{' '}
    </>
  );
}

function Undone({ last: { writer, undone = [] } }: { last: LastRun }): string {
  const runs = undone.length > 1 ? `Runs ${listed(undone.map(String))} were` : `Run ${undone[0]} was`;
  return writer
    ? `${runs} taken back. The counts and tables here are from run ${writer.session}, of ${formatMoment(writer.startedAt)}.`
    : `${runs} taken back, and nothing is loaded. The counts here are those that a run would give.`;
}

/** Why the results are not those of the flow as it stands, if they are not. */
export function RunNotice({ panel: { last, counted, target } }: { panel: Panel }): ReactElement | null {
  const refusal = useRun((state) => state.refusal);
  const { run, writer, stale, undone = [] } = last;
  if (refusal) {
    return (
      <Banner tone="rejected" title="Not run.">
        <ProblemText problem={refusal} />
      </Banner>
    );
  }
  // Mending the call or a uid is no reason to load again.
  const hasRest = run !== undefined && unpublished(run).length > 0;
  const undo = undone.length > 0 && <Undone last={last} />;
  if (stale && !hasRest) {
    return (
      <Banner tone="warned" title="Out of date.">
        {undo || 'The flow, or a file, script or environment that it uses, has changed since the last run.'}{' '}
        <Button variant="link" onClick={() => void startRun()}>
          Run again
        </Button>
      </Banner>
    );
  }
  const skipped = counted?.skippedFiles ?? [];
  if (run?.status !== 'error' && !undo && skipped.length > 0) {
    return (
      <Banner tone="unknown" title="Only the new files were appended.">
        {target} had the rows of {listed(skipped, 'and', 3)} already.
      </Banner>
    );
  }
  if (run?.status !== 'error')
    return undo ? (
      <Banner tone="unknown" title="Undone.">
        {undo}
      </Banner>
    ) : null;
  return (
    <Banner tone="rejected" title={failureOf(run)}>
      {run.problems.map((problem, index) => (
        <ProblemText key={index} problem={problem} />
      ))}
      {hasRest && (
        <Button variant="link" onClick={() => void sendTheRest()}>
          Send the rest
        </Button>
      )}{' '}
      <WritesLink run={run} /> {stale && 'The flow or its settings have changed since this run.'}
      {undo ||
        (writer && writer.session !== run.session && `The counts and tables here are from run ${writer.session}.`)}
    </Banner>
  );
}
