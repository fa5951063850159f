import { memo, type ReactElement, useMemo, useState } from 'react';
import { formatCount } from '../../errors/wording';
import type { FlowNode } from '../../nodes/kind';
import type { ColumnProfile } from '../../profile/types';
import { Status } from '../ui/Status';
import { ColumnDetail } from './ColumnDetail';
import { Distribution, Figure, Tallies } from './Figures';
import { JobProgress } from './Job';
import { isSought, LongTable } from './LongTable';
import { Suggested } from './Suggested';
import styles from './table.module.css';
import { TypeMenu } from './TypeMenu';
import type { Advice } from './use-advice';
import { filledShare, flawsOf, isNearlyUnique, repeatsInWords } from './words';

interface CellsProps {
  column: ColumnProfile;
  index: number;
  source?: FlowNode;
  onOpen: (index: number) => void;
}

const Cells = memo(function Cells({ column, index, source, onOpen }: CellsProps): ReactElement {
  const { name, filled, empty, distinct } = column;
  // A column with any gap must not look full.
  const percent = empty === 0 ? Math.sign(filled) * 100 : Math.min((100 * filled) / (filled + empty), 97);
  return (
    <>
      <div role="rowheader">
        <button type="button" className={styles.name} title={`Every metric of ${name}`} onClick={() => onOpen(index)}>
          {name}
        </button>
        <TypeMenu column={column} source={source} />
      </div>
      <div role="cell">
        <span className={styles.filled}>
          <strong>{filledShare(column)}</strong>
          <span aria-hidden>
            <span style={{ width: `${percent}%` }} />
          </span>
        </span>
        {empty > 0 ? (
          <Figure picked={{ what: 'empty', column: index }}>{formatCount(empty)} empty</Figure>
        ) : (
          <small>None empty</small>
        )}
      </div>
      <div role="cell">
        <strong>{formatCount(distinct)}</strong>
        {isNearlyUnique(column) ? (
          <Figure picked={{ what: 'repeated', column: index }}>{repeatsInWords(column.repeated)}</Figure>
        ) : (
          <small>of {formatCount(filled)} filled</small>
        )}
        {flawsOf(column).map(({ what, words }) => (
          <Figure key={what} picked={{ what, column: index }}>
            <Status tone="warned">{words}</Status>
          </Figure>
        ))}
      </div>
      <div role="cell">
        <Distribution column={column} index={index} />
      </div>
      <div role="cell">
        <Tallies what="shape" column={column} index={index} tallies={column.shapes} lines={4} />
      </div>
    </>
  );
});

const HEADERS = [
  'Column and type',
  'Filled',
  'Distinct',
  'Histogram or top values',
  <>
    Shapes <small>9: digit, A: letters</small>
  </>,
];

const RULES_HEADER = (
  <>
    Suggested rules <span>Would reject</span>
  </>
);

interface ColumnTableProps {
  columns: ColumnProfile[];
  /** More columns are to come, and no figure has rows to show yet. */
  isUnfinished: boolean;
  search: string;
  /** Where the columns' types can be set. */
  source?: FlowNode;
  advice?: Advice;
}

export function ColumnTable({ columns, isUnfinished, search, source, advice }: ColumnTableProps): ReactElement {
  const [opened, setOpened] = useState(-1);
  const found = useMemo(
    () =>
      columns.flatMap((column, index) => (isSought(column.name, search) ? { name: column.name, column, index } : [])),
    [columns, search],
  );
  const detailed = columns[opened];
  return (
    <>
      <LongTable
        isDisabled={isUnfinished}
        label="Columns"
        className={advice ? styles.advised : styles.plain}
        headers={advice ? [...HEADERS, RULES_HEADER] : HEADERS}
        items={found}
        otherwise="No column has that in its name."
      >
        {({ name, column, index }) => (
          <>
            <Cells column={column} index={index} source={source} onOpen={setOpened} />
            {advice && (
              <div role="cell">
                {advice.byColumn
                  ?.get(name)
                  ?.map((suggestion) => (
                    <Suggested key={suggestion.words} suggestion={suggestion} node={advice.node} />
                  )) ?? <small>{advice.byColumn && 'Nothing to suggest'}</small>}
              </div>
            )}
          </>
        )}
      </LongTable>
      {advice && !isUnfinished && !advice.byColumn && !advice.error && (
        <JobProgress progress={{ label: 'Looking for rules' }} />
      )}
      {detailed && <ColumnDetail column={detailed} index={opened} onClose={() => setOpened(-1)} />}
    </>
  );
}
