import { ArrowRight } from 'lucide-react';
import { Fragment, type ReactElement, useState } from 'react';
import { formatCount, shortened } from '../../errors/wording';
import type { FigureChange, ColumnComparison, Turnover } from '../../profile/types';
import { CellText } from '../grid/CellText';
import { Button } from '../ui/Button';
import { Status } from '../ui/Status';
import styles from './comparison.module.css';

const [AT_FIRST, FEW, LONGEST_VALUE] = [3, 100, 32];

const VERDICTS: Record<Exclude<ColumnComparison['verdict'], 'moved'>, string> = {
  same: 'No real change',
  chance: 'Differences, but none that stands out',
  few: 'Too few rows to tell a change from chance',
  ids: 'New values are usual here, as with ids or names',
  later: 'Later dates, as a newer file has',
  period: 'Another period',
  sample: 'No real change, by a sample of its values',
  commonest: 'No change shows, but one side names only some values',
};

const Value = ({ text }: { text: string }): ReactElement => (
  <span className={styles.value} title={text}>
    <CellText text={shortened(text, LONGEST_VALUE)} />
  </span>
);

export function ChangeLine({ label, value, before, after, hasMoved }: FigureChange): ReactElement {
  return (
    <p className={styles.change} data-quiet={hasMoved ? undefined : ''}>
      <span className={styles.label}>
        {value === undefined ? (
          label
        ) : (
          <>
            {label} <Value text={value} />
          </>
        )}
      </span>{' '}
      <span>
        {before || 'none'} <ArrowRight role="img" aria-label="became" /> <strong>{after || 'none'}</strong>
      </span>
    </p>
  );
}

function TurnoverLine({ label, turnover, of }: { label: string; turnover: Turnover; of: number }): ReactElement {
  const { values, count, precision, hasMoved } = turnover;
  const [isOpen, setOpen] = useState(false);
  // Three of a thousand new ids would say nothing.
  const first = hasMoved || count <= FEW ? values.slice(0, AT_FIRST) : [];
  const shown = isOpen ? values : first;
  const amount = count === of && precision === 'exact' ? 'all' : precision === 'exact' ? '' : precision;
  const more = values.length === count ? 'Show all' : `Show ${values.length}`;
  return (
    <p className={styles.change} data-quiet={hasMoved ? undefined : ''}>
      <span className={styles.label}>{label}</span>{' '}
      <span>
        {(count > AT_FIRST || values.length < count || precision !== 'exact') && (
          <strong>{`${amount} ${formatCount(count)}${shown.length > 0 ? ':' : ''} `.trimStart()}</strong>
        )}
        {shown.map((value) => (
          <Fragment key={value}>
            <Value text={value} />{' '}
          </Fragment>
        ))}
        {values.length > first.length && (
          <Button variant="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Show fewer' : more}
          </Button>
        )}
      </span>
    </p>
  );
}

/** A column's verdict, and the figures behind it. Those that may be chance are set lighter. */
export function WhatMoved({ before, after, changes, newValues, goneValues, verdict }: ColumnComparison): ReactElement {
  if (!before || !after) return <Status tone="warned">{before ? 'The column is gone' : 'The column is new'}</Status>;
  return (
    <>
      {verdict === 'moved' ? <Status tone="warned">Moved</Status> : <small>{VERDICTS[verdict]}</small>}
      {changes.map((change, index) => (
        <ChangeLine key={index} {...change} />
      ))}
      {newValues && <TurnoverLine label="New values" turnover={newValues} of={after.distinct} />}
      {goneValues && <TurnoverLine label="Values gone" turnover={goneValues} of={before.distinct} />}
    </>
  );
}
