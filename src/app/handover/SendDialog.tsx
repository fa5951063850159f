import { type ReactElement, useMemo, useState } from 'react';
import { describeProblem, problemOf } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import { errorTableName } from '../../nodes/target';
import { MOST_OWNERS } from '../../run/mending/limits';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { useAnalysis } from '../state/analysis-store';
import { flowRef } from '../state/flow-store';
import { chooseFiles } from '../state/intake';
import { cancelWork } from '../state/run-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notifyOf } from '../ui/notices';
import { ProgressBar } from '../ui/ProgressBar';
import { saveFile } from '../ui/save-file';
import styles from './handover.module.css';

export function SendDialog({ target, close }: { target: string; close: () => void }): ReactElement {
  const columns = useAnalysis(({ analysis }) => analysis.columns[target]?.in);
  const [column, setColumn] = useState('');
  const [isWriting, setWriting] = useState(false);
  const { value, error, isWaiting } = useLoaded(
    useMemo(
      () => (column ? () => engine().errorOwners({ ...flowRef(), target }, column) : undefined),
      [target, column],
    ),
  );
  const owners = isWaiting || error ? undefined : value;

  async function download(): Promise<void> {
    setWriting(true);
    try {
      saveFile(
        await engine().ownerFiles({ ...flowRef(), target }, column),
        `${errorTableName(target)} by ${column}.zip`,
      );
    } catch (failure) {
      notifyOf(failure);
    }
    close();
  }
  const cancel = (): void => (isWriting ? cancelWork() : close());
  const choose = (): void => {
    close();
    chooseFiles();
  };
  const actions = (
    <>
      <Button variant="link" className={styles.aside} disabled={isWriting} onClick={choose}>
        Open a returned file
      </Button>
      <Button onClick={cancel}>Cancel</Button>
      <Button variant="primary" disabled={!owners?.length || isWriting} onClick={() => void download()}>
        Download {owners?.length ? counted(owners.length, 'workbook') : 'workbooks'}
      </Button>
    </>
  );
  return (
    <Dialog
      title="Send errors to their owners"
      description={`You get one zip file, with an Excel workbook for each value of a column (${MOST_OWNERS} at most). Each lists its records with all their reasons. When an edited one comes back, drop it anywhere on this page.`}
      actions={actions}
      onClose={cancel}
    >
      <label className={styles.field}>
        Column that names the owner
        <select value={column} disabled={isWriting} onChange={(event) => setColumn(event.target.value)}>
          <option value="" disabled>
            Choose a column
          </option>
          {columns?.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {(isWaiting || isWriting) && <ProgressBar label={isWriting ? 'Writing the workbooks' : 'Finding the owners'} />}
      {!!error && <p role="alert">{describeProblem(problemOf(error))}</p>}
      {owners?.length === 0 && <p>No record has an error, so there is nothing to send.</p>}
      {!!owners?.length && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must be able to scroll it.
        <section className={styles.table} aria-label="Owners" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>{column}</th>
                <th data-number>Records</th>
              </tr>
            </thead>
            <tbody>
              {owners.map((owner) => (
                <tr key={owner.value}>
                  <td>{owner.value || <i>no owner</i>}</td>
                  <td data-number>{formatCount(owner.records)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </Dialog>
  );
}
