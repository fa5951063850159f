import { ArrowLeftRight } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { ColumnComparison, Comparison as Compared } from '../../profile/types';
import type { ProfileRecord } from '../../workspace/records';
import { engine } from '../engine/client';
import type { ComparedSide } from '../engine/protocol';
import { useLoaded } from '../results/use-loaded';
import { flowRef } from '../state/flow-store';
import { Button } from '../ui/Button';
import styles from './comparison.module.css';
import { Distribution } from './Figures';
import { JobPanel, JobProgress } from './Job';
import { unlessCancelled } from './cancel';
import { isSought, LongTable } from './LongTable';
import type { ProfileRequest } from './store';
import { problemOfJob, useReport } from './use-report';
import { ChangeLine, WhatMoved } from './WhatMoved';
import { ageInWords, filledShare } from './words';

function Cells(comparison: ColumnComparison): ReactElement {
  return (
    <>
      <div role="rowheader">
        <strong>{comparison.name}</strong>
      </div>
      {[comparison.before, comparison.after].map((column, side) => (
        <div key={side} role="cell">
          {column && <Distribution column={column} />}
          <small>
            {column ? `${filledShare(column)} filled · ${formatCount(column.distinct)} distinct` : 'No such column'}
          </small>
        </div>
      ))}
      <div role="cell">
        <WhatMoved {...comparison} />
      </div>
    </>
  );
}

interface SideBySideProps extends Compared {
  headers: ReactElement[];
  search: string;
  onSwap: () => void;
}

function SideBySide({ changes, columns, headers, search, onSwap }: SideBySideProps): ReactElement {
  const [isNarrowed, setNarrowed] = useState(false);
  const moved = columns.filter(({ verdict }) => verdict === 'moved');
  return (
    <>
      <div className={styles.summary}>
        {changes.map((change) => (
          <ChangeLine key={change.label} {...change} />
        ))}
        <label>
          {moved.length > 0 && (
            <input type="checkbox" checked={isNarrowed} onChange={({ target }) => setNarrowed(target.checked)} />
          )}
          {moved.length > 0 ? `Only the ${counted(moved.length, 'column')} that moved` : 'No column moved'}
        </label>
        <Button variant="quiet" icon={ArrowLeftRight} onClick={onSwap}>
          Swap sides
        </Button>
      </div>
      <LongTable
        label="Comparison"
        className={styles.table}
        headers={['Column', ...headers, 'What moved']}
        items={(isNarrowed && moved.length > 0 ? moved : columns).filter(({ name }) => isSought(name, search))}
        otherwise="No column matches."
      >
        {(column) => <Cells {...column} />}
      </LongTable>
    </>
  );
}

function sideOf(record: ProfileRecord, asked: ProfileRequest): ComparedSide & { title: string; age: string } {
  const isLive = !('record' in asked);
  return { id: record.id, isLive, title: record.title, age: isLive ? 'As it is now' : ageInWords(record) };
}

interface ComparisonProps {
  record: ProfileRecord;
  /** What `record` was asked for as. */
  asked: ProfileRequest;
  other: ProfileRequest;
  search: string;
  /** The first profile is being made again, and a second job would cancel that. */
  isHeld: boolean;
}

/** Two profiles side by side, the older on the left. */
export function Comparison({ record, asked, other, search, isHeld }: ComparisonProps): ReactElement {
  const report = useReport(isHeld ? undefined : other);
  const [isSwapped, setSwapped] = useState(false);
  const second = report.record?.profile && report.record;
  const { value, error, retry } = useLoaded(
    useMemo(() => {
      if (!second) return undefined;
      const sides = [sideOf(record, asked), sideOf(second, other)] as const;
      return async () => {
        const compared = await unlessCancelled(engine().compareProfiles(flowRef(), [...sides], isSwapped));
        return { ...compared, sides: compared.ids[0] === record.id ? sides : sides.toReversed() };
      };
    }, [record, second, asked, other, isSwapped]),
  );
  if (!second) return <JobPanel report={report} canRetry />;
  if (error !== undefined)
    return <JobPanel report={{ problem: problemOfJob(error), isWaiting: false, retry }} canRetry />;
  if (!value) return <JobProgress progress={{ label: 'Comparing' }} />;
  const headers = value.sides.map(({ title, age }, index) => (
    <span key={index} className={styles.side} title={title}>
      {title} <small>{age}</small>
    </span>
  ));
  return <SideBySide {...value} headers={headers} search={search} onSwap={() => setSwapped(!isSwapped)} />;
}
