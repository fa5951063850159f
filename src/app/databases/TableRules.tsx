import type { ReactNode } from 'react';
import { formatCount } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import { Note } from '../inspector/fields/Frame';
import { Section } from '../inspector/Section';
import { useAnalysis } from '../state/analysis-store';
import { useIsSample } from '../state/copies';
import { Status } from '../ui/Status';
import styles from './databases.module.css';

/** The rules that a target's table makes, each with the rows that would break it. Those that are broken come first. */
export function TableRules({ target: { name } }: { target: FlowNode }): ReactNode {
  const { tableRules = [], isWaiting } = useAnalysis(({ analysis }) => analysis.counts[name]) ?? {};
  const [fresh, isSample] = [useAnalysis((state) => state.fresh), useIsSample(name)];
  if (tableRules.length === 0) return null;
  const rules = tableRules
    .map(({ requirement, failed }) => ({ requirement, failed: isWaiting ? undefined : failed }))
    .toSorted((a, b) => Number(!a.failed) - Number(!b.failed));
  return (
    <Section
      title="The table's rules"
      aside={fresh ? `Failing ${isSample ? 'in the sample' : 'in the next run'}` : 'Counting…'}
    >
      <ul className={styles.rules}>
        {rules.map(({ requirement, failed }, index) => (
          <li key={index}>
            <span>{requirement}</span>{' '}
            {failed === undefined ? (
              <Status tone="unknown">At Run</Status>
            ) : (
              <Status tone={failed > 0 ? 'rejected' : 'passed'}>{formatCount(failed)}</Status>
            )}
          </li>
        ))}
      </ul>
      {rules.some(({ failed }) => failed === undefined) && (
        <Note>Only a run can count those marked “At Run”, so it may reject more rows.</Note>
      )}
    </Section>
  );
}
