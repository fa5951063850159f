import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import type { Metric } from '../../profile/wherescape';
import { CellText } from '../grid/CellText';
import styles from './detail.module.css';

/** The metrics that apply to a subject and have one value, by the names that its downloads use. */
export function Metrics<Subject>({ metrics, of }: { metrics: Metric<Subject>[]; of: Subject }): ReactElement {
  return (
    <dl className={styles.metrics}>
      {metrics.map(([name, description, measure]) => {
        const value = measure(of);
        if (value === undefined || typeof value === 'object') return null;
        return (
          <div key={name} title={description}>
            <dt>{name}</dt>
            <dd>{typeof value === 'number' ? formatCount(value) : <CellText text={value} />}</dd>
          </div>
        );
      })}
    </dl>
  );
}
