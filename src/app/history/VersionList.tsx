import { type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import { changesBetween } from '../../flow/changes';
import type { Period } from '../../run/workspace/versions';
import { project } from '../../workspace/active.browser';
import { engine } from '../engine/client';
import { formatMoment } from '../runs/run-words';
import { FormDialog } from '../services/FormDialog';
import form from '../services/services.module.css';
import { useFlow } from '../state/flow-store';
import { runnerName } from '../state/user-name';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/dialogs';
import { UserNameField } from '../ui/UserNameField';
import styles from './History.module.css';

const FIRST_FEW = 6;

function WhyDialog({ period: { version, first }, close }: { period: Period; close: () => void }): ReactElement {
  const [why, setWhy] = useState(first.why ?? '');
  return (
    <FormDialog
      title={`Why version ${version}?`}
      description="The reason shows in the history, and in the report for an auditor."
      action="Save"
      submit={() =>
        engine().explainRun(first.flowId, first.session, { why: why.trim() || undefined, by: runnerName() })
      }
      onClose={close}
    >
      <label className={form.labelled}>
        Reason
        <input value={why} maxLength={500} onChange={({ target }) => setWhy(target.value)} />
      </label>
      {!first.by && <UserNameField />}
    </FormDialog>
  );
}

function Changes({ changes }: { changes: string[] }): ReactElement {
  return (
    <ul className={styles.changes}>
      {changes.slice(0, FIRST_FEW).map((change) => (
        <li key={change}>{change}</li>
      ))}
      {changes.length > FIRST_FEW && <li>and {changes.length - FIRST_FEW} more</li>}
    </ul>
  );
}

interface VersionListProps {
  periods: Period[];
  chosen?: Period;
  onChoose: (period: Period) => void;
}

export function VersionList({ periods, chosen, onChoose }: VersionListProps): ReactElement {
  const flow = useFlow((state) => state.flow);
  const unrun = changesBetween(periods.at(-1)?.last.flow ?? flow, flow);
  return (
    <section className={styles.side} aria-label="Versions">
      <ol>
        {unrun.length > 0 && (
          <li>
            <strong>Changed since the last run</strong>
            <Changes changes={unrun} />
          </li>
        )}
        {periods.toReversed().map((period) => {
          const { version, isRepeat, first, runs, changes } = period;
          return (
            <li key={first.session} aria-current={period === chosen || undefined}>
              <button type="button" className={styles.version} onClick={() => onChoose(period)}>
                Version {version}
                {isRepeat && ' again'}
              </button>
              <p className={styles.quiet}>
                {[formatMoment(first.startedAt), first.by, counted(runs.length, 'run')].filter(Boolean).join(' · ')}
              </p>
              <Changes changes={changes} />
              {first.why && <q>{first.why}</q>}
              <Button variant="link" onClick={() => openDialog((close) => <WhyDialog period={period} close={close} />)}>
                {first.why ? 'Edit the reason' : 'Say why'}
              </Button>
            </li>
          );
        })}
      </ol>
      <footer>
        <UserNameField />
        <p className={styles.quiet}>
          Your next runs carry this name{project?.account && `, or else ${project.account}`}. It is not a sign-in.
        </p>
      </footer>
    </section>
  );
}
