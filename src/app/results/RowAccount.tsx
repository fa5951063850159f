import type { ReactElement } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { Account } from '../../run/results';
import { Status } from '../ui/Status';
import { type AccountBasis, passedShare, type AccountTerm, termsOf } from './account';
import styles from './RowAccount.module.css';

interface RowAccountProps {
  account: Account;
  outcome: AccountBasis;
  /** What a click on each count does. */
  actions?: Partial<Record<AccountTerm['key'], () => void>>;
}

function TermText({ term: { count, words, tone } }: { term: AccountTerm }): ReactElement {
  const text = (
    <>
      <strong>{formatCount(count)}</strong> {words}
    </>
  );
  return tone ? <Status tone={tone}>{text}</Status> : text;
}

export function RowAccount({ account, outcome, actions }: RowAccountProps): ReactElement {
  const parts = (['passed', 'rejected', 'filtered'] as const).filter((key) => account[key] > 0);
  return (
    <div role="group" aria-label="Row account" className={styles.account}>
      {termsOf(account, outcome).map((term) => {
        const Tag = actions?.[term.key] ? 'button' : 'span';
        return (
          <span key={term.key} className={styles.term}>
            {term.sign && <span className={styles.sign}> {term.sign} </span>}
            <Tag className={styles.term} onClick={actions?.[term.key]}>
              <TermText term={term} />
            </Tag>
          </span>
        );
      })}
      {account.superseded > 0 && (
        <span className={styles.sign} title="They were not recycled, because the source has them anew.">
          {' '}
          ({counted(account.superseded, 'waiting row')} superseded)
        </span>
      )}
      {parts.length > 0 && (
        <span className={styles.share}>
          <span>
            <span className={styles.bar} aria-hidden>
              {parts.map((key) => (
                <span key={key} data-part={key} style={{ flexGrow: account[key] }} />
              ))}
            </span>{' '}
            {passedShare(account)} {outcome === 'loaded' ? 'loaded' : 'pass'}
          </span>
        </span>
      )}
    </div>
  );
}
