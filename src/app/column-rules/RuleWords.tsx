import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { kindOf } from '../../nodes/registry';
import type { Suggestion } from '../../profile/types';
import { KindIcon } from '../ui/KindIcon';
import { Status } from '../ui/Status';
import styles from './RuleWords.module.css';

/** A suggested rule, its reason, and the rows that it would reject. */
export function RuleWords({ suggestion: { node, words, reason, rejects } }: { suggestion: Suggestion }): ReactElement {
  return (
    <span className={styles.rule}>
      <KindIcon icon={kindOf(node).icon} />
      <span className={styles.words}>
        <strong title={words}>{words}</strong> <small title={reason}>{reason}</small>
      </span>{' '}
      <span className={styles.count}>
        <Status tone={rejects === 0 ? 'passed' : node.severity === 'warn' ? 'warned' : 'rejected'}>
          {counted(rejects, 'row')}
        </Status>
      </span>
    </span>
  );
}
