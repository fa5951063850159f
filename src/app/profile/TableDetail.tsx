import type { ReactElement } from 'react';
import { formatCount, listed } from '../../errors/wording';
import { uniqueKey } from '../../nodes/unique-key';
import type { FoundRelationship, Suggestion, TableProfile } from '../../profile/types';
import { RELATIONSHIP_METRICS, TABLE_METRICS } from '../../profile/wherescape';
import type { ProfileRecord } from '../../workspace/records';
import { CellText } from '../grid/CellText';
import { formatMoment } from '../runs/run-words';
import { Sheet } from '../ui/Sheet';
import styles from './detail.module.css';
import { CellLimit, JobSteps } from './Job';
import { Metrics } from './Metrics';
import { Suggested } from './Suggested';
import type { Advice } from './use-advice';

const MOST_KEYS = 20;

/** A source's candidate key rejects no row. A target's might, since its rule also sees rows that were kept out. */
function keyRule(columns: string[], advice: Advice): Suggestion {
  const [column = ''] = columns;
  const isSame = ({ node }: Suggestion): boolean =>
    node.kind === uniqueKey.kind && String(node.columns) === String(columns);
  return (
    advice.byColumn?.get(column)?.find(isSame) ?? {
      node: { name: uniqueKey.prefix, kind: uniqueKey.kind, columns },
      column,
      words: `${listed(columns)} unique${columns.length > 1 ? ' together' : ''}`,
      reason: 'Filled in, and different in every row',
      rejects: 0,
      isFounded: true,
      evidence: 0,
    }
  );
}

function Relationship({ found }: { found: FoundRelationship }): ReactElement {
  const { child, parent, source, suggestion } = found;
  return (
    <section data-wide>
      <h3>
        {child.column} of {child.table} refers to {parent.column} of {parent.table}
      </h3>
      <Suggested suggestion={suggestion} node={source} />
      <Metrics metrics={RELATIONSHIP_METRICS} of={found} />
      {RELATIONSHIP_METRICS.map(([name, description, measure]) => {
        const tallies = measure(found);
        if (typeof tallies !== 'object') return null;
        return (
          <p key={name} title={description} className={styles.values}>
            <strong>{name}</strong>
            {tallies.length === 0 && 'None'}
            {tallies.map(({ value, rows }) => (
              <span key={value}>
                <CellText text={value} /> {rows > 0 && <small>({formatCount(rows)})</small>}
              </span>
            ))}
          </p>
        );
      })}
    </section>
  );
}

interface DetailProps {
  record: ProfileRecord;
  profile: TableProfile;
  advice?: Advice;
  onClose: () => void;
}

export function TableDetail({ record, profile, advice, onClose }: DetailProps): ReactElement {
  return (
    <Sheet title={record.title} description={`Profiled on ${formatMoment(record.startedAt)}.`} onClose={onClose}>
      <div className={styles.detail}>
        <section data-wide>
          <h3>Metrics</h3>
          <Metrics metrics={TABLE_METRICS} of={profile} />
        </section>
        <section data-wide>
          <h3>Candidate keys</h3>
          {profile.keys.length === 0 && <p>No column or pair was found that tells every row from the others.</p>}
          {profile.keys
            .slice(0, MOST_KEYS)
            .map((columns) =>
              advice && 'source' in record.subject ? (
                <Suggested key={String(columns)} suggestion={keyRule(columns, advice)} node={advice.node} />
              ) : (
                <p key={String(columns)}>{listed(columns)}</p>
              ),
            )}
          {profile.keys.length > MOST_KEYS && <p>And {formatCount(profile.keys.length - MOST_KEYS)} more.</p>}
        </section>
        {advice?.relationships.map((found, index) => (
          <Relationship key={index} found={found} />
        ))}
        <section data-wide>
          <h3>The job</h3>
          <JobSteps record={record} />
          <CellLimit />
        </section>
      </div>
    </Sheet>
  );
}
