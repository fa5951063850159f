import { type ReactElement, useMemo, useState } from 'react';
import { describeProblem, problemOf } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import { Graph } from '../../flow/graph';
import { unitedNames } from '../../nodes/stacking';
import type { Stewarded } from '../../nodes/stewardship';
import { MOST_OWNERS } from '../../run/fixing/limits';
import type { Split } from '../../run/fixing/owners';
import { engine } from '../engine/client';
import { useLoaded } from '../results/use-loaded';
import { useAnalysis } from '../state/analysis-store';
import { flowRef, useFlow } from '../state/flow-store';
import { chooseFiles } from '../state/intake';
import { cancelWork } from '../state/run-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notifyOf } from '../ui/notices';
import { ProgressBar } from '../ui/ProgressBar';
import { saveFile } from '../ui/save-file';
import styles from './sharing.module.css';

export function SendDialog({ close }: { close: () => void }): ReactElement {
  const { flow } = useFlow();
  const known = useAnalysis(({ analysis }) => analysis.columns);
  const columns = unitedNames(new Graph(flow).targets.flatMap(({ name }) => known[name]?.in ?? []));
  const hasOwners = flow.nodes.some(({ owner }: Stewarded) => owner?.trim());
  const [split, setSplit] = useState<Split>({ byRule: hasOwners });
  const { byRule, column } = split;
  const [now] = useState(() => new Date());
  const [isWriting, setWriting] = useState(false);
  const { value, error, isWaiting } = useLoaded(
    useMemo(
      () => (split.byRule || split.column ? () => engine().errorOwners({ ...flowRef(), now }, split) : undefined),
      [split, now],
    ),
  );
  const owners = isWaiting || error || !(byRule || column) ? undefined : value;
  const heading = [byRule && "Rule's owner", column].filter(Boolean).join(', ');

  async function download(): Promise<void> {
    setWriting(true);
    try {
      saveFile(
        await engine().ownerFiles({ ...flowRef(), now }, split),
        `${flow.name} errors by ${column ?? 'owner'}.zip`,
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
      description={`You get one zip file, with an Excel workbook for each owner (${MOST_OWNERS} at most). It lists their open errors in all targets, and has room for a decision and a comment. When an edited one comes back, drop it anywhere on this page.`}
      actions={actions}
      onClose={cancel}
    >
      {hasOwners && (
        <label className={styles.note}>
          <input
            type="checkbox"
            checked={byRule}
            disabled={isWriting}
            onChange={({ target }) => setSplit({ column, byRule: target.checked })}
          />
          By the owner of each rule
        </label>
      )}
      <label className={styles.field}>
        {byRule ? 'And by a column' : 'Column that names the owner'}
        <select
          value={column ?? ''}
          disabled={isWriting}
          onChange={({ target }) => setSplit({ byRule, column: target.value || undefined })}
        >
          <option value="">{byRule ? 'None' : 'Choose a column'}</option>
          {columns.map((name) => (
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
                <th>{heading}</th>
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
