import { type ReactElement, useMemo } from 'react';
import { describeProblem, problemOf } from '../../../errors/sluice-error';
import { hasRole, kindOf } from '../../../nodes/registry';
import { WasTo } from '../../fixing/Pieces';
import { KindIcon } from '../../ui/KindIcon';
import { ProgressBar } from '../../ui/ProgressBar';
import { Status, type Tone } from '../../ui/Status';
import type { ErrorLine } from '../error-table';
import { useLoaded } from '../use-loaded';
import type { ErrorSheet } from './sheet';
import { loadWay, type ShownStep } from './load-way';
import styles from './Way.module.css';

const OUTCOMES: Record<ShownStep['outcome'], [Tone, string]> = {
  passed: ['passed', 'Passed'],
  rejected: ['rejected', 'Failed'],
  warned: ['warned', 'Warning'],
  skipped: ['unknown', 'Not applied'],
  unreached: ['unknown', 'Not reached'],
  untold: ['unknown', 'May have been filtered out'],
};

function Station({ step: { node, outcome, messages, changes } }: { step: ShownStep }): ReactElement {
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

/** A record's way through the flow, node by node. `errors` are all that it has. */
export function Way({ errors, sheet }: { errors: ErrorLine[]; sheet: ErrorSheet }): ReactElement {
  const { value, error } = useLoaded(useMemo(() => () => loadWay(errors, sheet), [errors, sheet]));
  if (error) return <p role="alert">{describeProblem(problemOf(error))}</p>;
  if (!value) return <ProgressBar label="Following the row" />;
  return (
    <ol className={styles.way} aria-label="Way through the flow">
      {value.map((step) => (
        <Station key={step.node.name} step={step} />
      ))}
    </ol>
  );
}
