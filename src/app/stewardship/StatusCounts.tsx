import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import { tellingStatuses } from '../../run/summary';
import type { Panel } from '../results/panel';
import { navigate, scorecardOf } from '../state/route';
import { useFlow } from '../state/flow-store';
import { show } from '../state/view-store';
import { ExceptionsLink } from './ExceptionsLink';
import { countOf, groupInWords, type StatusGroup } from './statuses';
import styles from './stewardship.module.css';

/** "41 new, 259 still open, 88 fixed". It takes no room while every error is new, as in a first delivery. */
export function StatusCounts({ panel: { counted, records, shown, target = '' } }: { panel: Panel }): ReactElement {
  const counts = records.status && counted?.errors;
  const groups = tellingStatuses(counts);
  const hasPast = counts && groups.length > 0;
  const flowId = useFlow(({ id }) => id);
  const button = (group: StatusGroup, text: ReactElement): ReactElement => (
    <button
      key={group}
      type="button"
      aria-pressed={shown.table === 'status' && shown.group === group}
      onClick={() => show({ table: 'status', target, group })}
    >
      {text}
    </button>
  );
  const figure = (group: StatusGroup): ReactElement => <strong>{counts && formatCount(countOf(group, counts))}</strong>;
  return (
    <div role="group" aria-label="Errors over time" className={styles.counts}>
      {hasPast && <span>Errors:</span>}
      {groups.map((group) =>
        button(
          group,
          <>
            {figure(group)} {groupInWords(group).toLowerCase()}
          </>,
        ),
      )}
      {hasPast && counts.new > 0 && counts.open > 0 && button('all open', <>See all {figure('all open')} open</>)}
      {hasPast && flowId && (
        <button type="button" onClick={() => navigate(scorecardOf(flowId))}>
          Scorecard
        </button>
      )}
      <ExceptionsLink />
    </div>
  );
}
