import { ArrowLeftRight, ArrowRight } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { counted, formatCount, listed } from '../../errors/wording';
import { compareProfiles } from '../../profile/compare';
import type { Change, ColumnComparison, TableProfile } from '../../profile/types';
import type { ProfileRecord } from '../../workspace/records';
import { formatMoment } from '../runs/run-words';
import { Button } from '../ui/Button';
import styles from './comparison.module.css';
import { Distribution } from './Figures';
import { JobPanel } from './Job';
import { isSought, LongTable } from './LongTable';
import { useReport } from './use-report';
import type { Choice } from './use-tables';
import { filledShare } from './words';

function Moved({ change: { label, before, after } }: { change: Change }): ReactElement {
  return (
    <p className={styles.change}>
      <span>{label}</span> {before || 'none'} <ArrowRight role="img" aria-label="became" />{' '}
      <strong>{after || 'none'}</strong>
    </p>
  );
}

function Cells({ name, before, after, changes, newValues, goneValues, hasMoved }: ColumnComparison): ReactElement {
  const values = { 'New values': newValues, 'Values gone': goneValues };
  return (
    <>
      <div role="rowheader">
        <strong>{name}</strong>
      </div>
      {[before, after].map((column, side) => (
        <div key={side} role="cell">
          {column && <Distribution column={column} />}
          <small>
            {column ? `${filledShare(column)} filled · ${formatCount(column.distinct)} distinct` : 'No such column'}
          </small>
        </div>
      ))}
      <div role="cell">
        {!hasMoved && <small>No real change</small>}
        {!(before && after) && <strong>{before ? 'The column is gone' : 'The column is new'}</strong>}
        {changes.map((change) => change.hasMoved && <Moved key={change.label} change={change} />)}
        {Object.entries(values).map(
          ([label, some]) =>
            some.length > 0 && (
              <p key={label} className={styles.change}>
                <span>{label}</span> {listed(some, 'and', 4)}
              </p>
            ),
        )}
      </div>
    </>
  );
}

type Side = ProfileRecord & { profile: TableProfile };

function SideBySide({
  before,
  after,
  search,
  onSwap,
}: {
  before: Side;
  after: Side;
  search: string;
  onSwap: () => void;
}): ReactElement {
  const { changes, columns } = useMemo(() => compareProfiles(before.profile, after.profile), [before, after]);
  const [isNarrowed, setNarrowed] = useState(false);
  const moved = columns.filter(({ hasMoved }) => hasMoved);
  const headers = [before, after].map(({ id, title, startedAt }) => (
    <span key={id} className={styles.side}>
      {title} <small>{formatMoment(startedAt)}</small>
    </span>
  ));
  return (
    <>
      <div className={styles.summary}>
        {changes.map((change) => (
          <Moved key={change.label} change={change} />
        ))}
        <label>
          <input type="checkbox" checked={isNarrowed} onChange={({ target }) => setNarrowed(target.checked)} />
          Only the {counted(moved.length, 'column')} that moved
        </label>
        <Button variant="quiet" icon={ArrowLeftRight} onClick={onSwap}>
          Swap sides
        </Button>
      </div>
      <LongTable
        label="Comparison"
        className={styles.table}
        headers={['Column', ...headers, 'What moved']}
        items={(isNarrowed ? moved : columns).filter(({ name }) => isSought(name, search))}
        otherwise="No column matches."
      >
        {(column) => <Cells {...column} />}
      </LongTable>
    </>
  );
}

const isSide = (record: ProfileRecord | undefined): record is Side => record?.profile !== undefined;

interface ComparisonProps {
  record: ProfileRecord;
  other: Choice;
  search: string;
  /** The first profile is being made again, and a second job would cancel that. */
  isHeld: boolean;
}

/** Two profiles side by side. An earlier report, or a source beside its target, starts on the left. */
export function Comparison({ record, other: { asked }, search, isHeld }: ComparisonProps): ReactElement {
  const report = useReport(isHeld ? undefined : asked);
  const [isOtherFirst, setOtherFirst] = useState(
    'record' in asked || ('source' in asked && 'stored' in record.subject),
  );
  const [before, after] = isOtherFirst ? [report.record, record] : [record, report.record];
  if (!isSide(before) || !isSide(after)) return <JobPanel report={report} canRetry />;
  return <SideBySide before={before} after={after} search={search} onSwap={() => setOtherFirst(!isOtherFirst)} />;
}
