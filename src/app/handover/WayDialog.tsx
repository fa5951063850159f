import { Wrench } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { describeProblem, problemOf } from '../../errors/sluice-error';
import { hasRole, kindOf } from '../../nodes/registry';
import type { TableRow } from '../../run/results';
import { WasTo } from '../repair/Pieces';
import { ODI, ODI_FROM_END } from '../results/error-table';
import { useLoaded } from '../results/use-loaded';
import { useLastRun } from '../state/run-store';
import { mend } from '../state/view-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { KindIcon } from '../ui/KindIcon';
import { ProgressBar } from '../ui/ProgressBar';
import { Status, type Tone } from '../ui/Status';
import styles from './handover.module.css';
import { isStatic, loadWay, type Step } from './way';

const OUTCOMES: Record<Step['outcome'], [Tone, string]> = {
  passed: ['passed', 'Passed'],
  rejected: ['rejected', 'Failed'],
  warned: ['warned', 'Warning'],
  skipped: ['unknown', 'Not applied'],
  unreached: ['unknown', 'Not reached'],
  untold: ['unknown', 'May have been filtered out'],
};

function Station({ step: { node, outcome, messages, changes } }: { step: Step }): ReactElement {
  const kind = kindOf(node);
  const [tone, word] = OUTCOMES[outcome];
  const passing = changes.length > 0 ? 'Corrected' : hasRole(node, 'source') ? 'Read' : word;
  return (
    <li data-outcome={outcome}>
      <KindIcon icon={kind.icon} />
      <div>
        <p>
          <strong>{node.name}</strong> <span>{hasRole(node, 'target') ? kind.label : kind.summary(node)}</span>
        </p>
        {messages.map((message, i) => (
          <p key={i}>{message}</p>
        ))}
        {changes.map(([column, was = '', to = '']) => (
          <div key={column} className={styles.changed}>
            {column} <WasTo was={was} to={to} />
          </div>
        ))}
      </div>
      <Status tone={tone}>{outcome === 'passed' ? passing : word}</Status>
    </li>
  );
}

export function WayDialog({ target, row, close }: { target: string; row: TableRow; close: () => void }): ReactElement {
  const { writer, stored } = useLastRun();
  const { value, error } = useLoaded(
    useMemo(() => writer && stored && (() => loadWay(row, target, writer, stored)), [row, target, writer, stored]),
  );
  const number = row.cells[ODI.row];
  const fix = (): void => {
    close();
    mend(target, row.cells.at(ODI_FROM_END.rule) ?? undefined);
  };
  const actions = (
    <>
      {number && !isStatic(row) && (
        <Button icon={Wrench} onClick={fix}>
          Fix errors of this rule
        </Button>
      )}
      <Button variant="primary" onClick={close}>
        Close
      </Button>
    </>
  );
  const description = isStatic(row)
    ? `This row is in ${target} already, and breaks these rules there.`
    : `${number ? 'Its way' : 'What failed on the way'} to ${target} in the last run.`;
  return (
    <Dialog wide title={number ? `Row ${number}` : 'The whole table'} {...{ description, actions }} onClose={close}>
      {!value && !error && <ProgressBar label="Following the row" />}
      {!!error && <p role="alert">{describeProblem(problemOf(error))}</p>}
      <ol className={styles.way} aria-label="Way through the flow">
        {value?.map((step) => (
          <Station key={step.node.name} step={step} />
        ))}
      </ol>
    </Dialog>
  );
}
