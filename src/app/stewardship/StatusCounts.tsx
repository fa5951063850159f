import type { ReactElement } from 'react';
import { formatCount } from '../../errors/wording';
import type { Panel } from '../results/panel';
import { show } from '../state/view-store';
import { ExceptionsLink } from './ExceptionsLink';
import { countOf, groupInWords, type StatusGroup } from './statuses';
import styles from './stewardship.module.css';

/** "41 new, 259 still open, 88 fixed". It takes no room while every error is new, as in a first delivery. */
export function StatusCounts({ panel: { counted, records, shown, target = '' } }: { panel: Panel }): ReactElement {
  const counts = records.status && counted?.errors;
  const hasPast = counts && counts.open + counts.fixed + counts.accepted + counts.closed > 0;
  const groups: (StatusGroup | false)[] = hasPast
    ? ['new', 'open', 'fixed', counts.accepted > 0 && 'accepted', counts.closed > 0 && 'closed']
    : [];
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
      {groups.map(
        (group) =>
          group &&
          button(
            group,
            <>
              {figure(group)} {groupInWords(group).toLowerCase()}
            </>,
          ),
      )}
      {hasPast && counts.new > 0 && counts.open > 0 && button('all open', <>See all {figure('all open')} open</>)}
      <ExceptionsLink />
    </div>
  );
}
