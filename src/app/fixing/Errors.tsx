import { type ReactElement, useMemo, useState } from 'react';
import { problemOf } from '../../errors/sluice-error';
import { counted, formatCount } from '../../errors/wording';
import type { Overview } from '../../run/fixing/listing';
import { engine } from '../engine/client';
import { Segmented } from '../inspector/controls/Segmented';
import { Placeholder } from '../results/Placeholder';
import { useLoaded } from '../results/use-loaded';
import { Waiting } from '../results/Waiting';
import { reveal } from '../state/view-store';
import { Button } from '../ui/Button';
import { afterSaving } from './fixing';
import { RowsTable } from './RowsTable';
import { aboutRule } from './RuleList';
import { useSession, useSettled } from './session';
import { Shortcuts } from './Shortcuts';
import { proposedFor, useProposals } from './use-proposals';
import { ValueLine } from './ValueLine';
import styles from './values.module.css';

const AT_A_TIME = 40;
const MOST_VALUES = 400;
const LAYOUTS = [
  { value: false, label: 'By value' },
  { value: true, label: 'By row' },
];

function Nothing({ rule, hasAny, search }: ErrorsProps & { search?: string }): ReactElement {
  if (!hasAny) return <Placeholder title="No errors are left to fix">Run the flow to finish.</Placeholder>;
  if (search) return <Placeholder title="No rows match">Change the search.</Placeholder>;
  return (
    <Placeholder title={rule?.message ?? 'These errors are in no cell'}>
      A damaged record or a check on the whole table has no cell to correct. Mend it in the file.
    </Placeholder>
  );
}

interface ErrorsProps {
  /** Without one, the errors of all rules. */
  rule?: Overview['rules'][number];
  hasAny: boolean;
}

export function Errors(props: ErrorsProps): ReactElement {
  const { of } = useSession();
  const rule = props.rule?.name;
  const [typed, setTyped] = useState('');
  const [isByRow, setByRow] = useState(false);
  const [limit, setLimit] = useState(AT_A_TIME);
  const [open, setOpen] = useState<string>();
  const search = useSettled(typed);
  const { value, error, isWaiting } = useLoaded(
    useMemo(
      () => async () => ({ search, ...(await engine().errorValues(of, { rule, search }, limit)) }),
      [of, rule, search, limit],
    ),
  );
  const { groups = [], distinct = 0, rows = 0, corrected = 0 } = value ?? {};
  const proposed = useProposals(rule);
  const about = rule === undefined ? undefined : aboutRule(of.checked, rule);
  const headings = new Set(groups.map(({ columns }) => columns.join(', ')));
  const unlisted = distinct - groups.length;
  return (
    <section className={styles.errors} aria-label="Errors">
      <div className={styles.bar}>
        <h2 title={about?.title}>{about?.title ?? 'All rules'}</h2>
        <span>{value && `${counted(rows, 'row')}, ${counted(distinct, 'different value')}`}</span>
        <input
          type="search"
          aria-label="Search these rows"
          placeholder="Search these rows"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Segmented label="List the errors" choices={LAYOUTS} value={isByRow} onChange={afterSaving(setByRow)} />
      </div>
      <Shortcuts {...proposed} column={groups[0]?.columns[0]} />
      <div className={styles.scroller} tabIndex={-1} data-errors>
        {!!error && <Placeholder title={problemOf(error).cause}>{problemOf(error).remedy}</Placeholder>}
        {value && rows === 0 && <Nothing {...props} search={value.search} />}
        {rows > 0 && isByRow && <RowsTable scope={{ rule, search }} atFirst={25} />}
        {rows > 0 && !isByRow && (
          <>
            <div className={styles.heads} aria-hidden>
              <span />
              <span>{headings.size === 1 ? [...headings] : 'Value'}</span>
              <span>Rows ↓</span>
              <span>Why it fails</span>
              <span>Change to</span>
            </div>
            <ul aria-label="Failing values">
              {groups.map((group) => {
                const key = JSON.stringify([group.rule, group.columns, group.cells, value?.search]);
                return (
                  <ValueLine
                    key={key}
                    {...{ group, search: value?.search, most: groups[0]?.rows ?? 1 }}
                    nearest={group.nearest ?? proposedFor(group, proposed.found)}
                    namesColumn={headings.size > 1}
                    isOpen={open === key}
                    onOpen={(isOpen) => setOpen(isOpen ? key : undefined)}
                  />
                );
              })}
            </ul>
          </>
        )}
        {rows > 0 && (
          <div className={styles.foot}>
            <span>
              {formatCount(corrected)} of these {counted(rows, 'row')} corrected, {formatCount(rows - corrected)} left.
            </span>
            {!isByRow && unlisted > 0 && limit >= MOST_VALUES && <span>Search to find the other values.</span>}
            {!isByRow && unlisted > 0 && limit < MOST_VALUES && (
              <Button variant="link" onClick={() => setLimit(limit + AT_A_TIME * 3)}>
                Show more values ({formatCount(unlisted)} left)
              </Button>
            )}
            {rule !== undefined && about?.isRule && (
              <span>
                Is the rule too strict?{' '}
                <Button variant="link" onClick={afterSaving(() => reveal(rule))}>
                  Edit the rule
                </Button>
              </span>
            )}
          </div>
        )}
      </div>
      {isWaiting && <Waiting label="Grouping the errors" />}
    </section>
  );
}
