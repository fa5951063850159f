import type { ReactElement } from 'react';
import { remarksOf, withoutRemarks } from '../../flow/exceptions';
import type { Remark } from '../../nodes/target';
import { useGraph } from '../inspector/use-graph';
import { editFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { signedBy } from './days';
import styles from './stewardship.module.css';

export const useRemarks = (target: string, error: string): Remark[] =>
  remarksOf(useGraph().find(target)).filter((remark) => remark.error === error);

/** What people have said of an error. */
export function Remarks({ target, error }: { target: string; error: string }): ReactElement | null {
  const said = useRemarks(target, error).filter(({ comment }) => comment?.trim());
  if (said.length === 0) return null;
  return (
    <ul aria-label="Comments" className={styles.remarks}>
      {said.map((remark, place) => (
        <li key={place}>
          <q>{remark.comment}</q> <small>{signedBy(remark)}</small>{' '}
          <Button
            variant="link"
            aria-label={`Remove the comment: ${remark.comment}`}
            onClick={() => editFlow((flow) => withoutRemarks(flow, target, [remark]))}
          >
            Remove
          </Button>
        </li>
      ))}
    </ul>
  );
}
