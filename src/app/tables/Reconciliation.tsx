import { type ReactElement, type ReactNode, useCallback, useState } from 'react';
import { describeProblem, problemOf } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import type { FlowNode, Reconciled } from '../../nodes/kind';
import { referenceOf } from '../../nodes/matching';
import type { DifferenceKind } from '../../run/inspection/differences';
import { Grid } from '../grid/Grid';
import { Segmented } from '../inspector/controls/Segmented';
import live from '../inspector/live/live.module.css';
import { LAYOUTS } from '../results/layouts';
import { openRows } from '../results/open-rows';
import { useLoaded } from '../results/use-loaded';
import { useAnalysis } from '../state/analysis-store';
import { flowRef } from '../state/flow-store';
import { Sheet } from '../ui/Sheet';
import { Status } from '../ui/Status';
import styles from './tables.module.css';

const FINDINGS: DifferenceKind[] = ['different', 'missing', 'extra'];
const WHOLE = {};

const wordsFor = (other = ''): Record<DifferenceKind, { label: string; meaning: string }> => ({
  different: { label: 'Different', meaning: `Each cell that differs, beside its value in ${other}.` },
  missing: { label: `Missing in ${other}`, meaning: `The rows here whose key ${other} lacks.` },
  extra: { label: `Only in ${other}`, meaning: `The rows of ${other} whose key is not here.` },
});

interface FindingsProps {
  node: FlowNode;
  counts: Reconciled;
  finding: DifferenceKind;
  onFinding: (finding?: DifferenceKind) => void;
}

function Findings({ node, counts, finding, onFinding }: FindingsProps): ReactElement {
  const { name } = node;
  const { value, error, isWaiting } = useLoaded(
    useCallback(async () => {
      const rows = await openRows({ of: flowRef(), node: name, finding }, WHOLE);
      return { rows, columns: LAYOUTS.rows(rows.shape.columns, rows.sample) };
    }, [name, finding]),
  );
  const words = wordsFor(referenceOf(node));
  const choices = FINDINGS.map((one) => ({ value: one, label: `${words[one].label}: ${formatCount(counts[one])}` }));
  const note = error ? describeProblem(problemOf(error)) : isWaiting ? 'Fetching the rows…' : 'There are none.';
  return (
    <Sheet wide title={`What ${name} found`} description={words[finding].meaning} onClose={() => onFinding()}>
      <Segmented label="Finding" choices={choices} value={finding} onChange={onFinding} />
      <div className={live.rows}>
        {value && !isWaiting && value.rows.shape.rows > 0 ? (
          <Grid label={words[finding].label} view={WHOLE} {...value} />
        ) : (
          <p className={styles.none}>{note}</p>
        )}
      </div>
    </Sheet>
  );
}

/** A total is exact text, which a JavaScript number would round. */
const grouped = (total: string): string => total.replace(/\d+/, (whole) => BigInt(whole).toLocaleString('en-US'));

/** What a reconciliation found, and the control totals of both sides. Nothing for another node. */
export function Reconciliation({ node }: { node: FlowNode }): ReactNode {
  const counts = useAnalysis(({ analysis }) => analysis.counts[node.name]?.reconciled);
  const [finding, setFinding] = useState<DifferenceKind>();
  if (!counts) return null;
  const other = referenceOf(node);
  return (
    <>
      <ul aria-label="Findings" className={styles.findings}>
        {FINDINGS.map((one) => (
          <li key={one}>
            <button type="button" disabled={counts[one] === 0} title="Show the rows" onClick={() => setFinding(one)}>
              <span>{wordsFor(other)[one].label}</span> <b>{formatCount(counts[one])}</b>
            </button>
          </li>
        ))}
      </ul>
      <table aria-label="Control totals" className={styles.controlTotals}>
        <thead>
          <tr>
            <th>Control totals</th>
            <th>Here</th>
            <th>{other}</th>
          </tr>
        </thead>
        <tbody>
          {counts.totals.map(({ of, ours, theirs }, i) => (
            <tr key={i}>
              <th scope="row" title={ours === theirs ? 'The same' : 'They differ'}>
                <Status tone={ours === theirs ? 'passed' : 'rejected'}>{of}</Status>
              </th>
              <td>{grouped(ours)}</td>
              <td>{grouped(theirs)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {finding && <Findings {...{ node, counts, finding }} onFinding={setFinding} />}
    </>
  );
}
