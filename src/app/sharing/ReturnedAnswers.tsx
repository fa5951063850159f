import { type ReactElement, useState } from 'react';
import { formatCount } from '../../errors/wording';
import type { OwnerAnswer } from '../../run/fixing/answers';
import { Button } from '../ui/Button';
import styles from './sharing.module.css';

const AT_A_TIME = 200;

interface Props {
  answers: OwnerAnswer[];
  declined: ReadonlySet<OwnerAnswer>;
  onFlip: (answer: OwnerAnswer) => void;
}

/** An owner's decisions and comments. A comment is kept whether or not its Accept is. */
export function ReturnedAnswers({ answers, declined, onFlip }: Props): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  return (
    <div className={styles.table}>
      <table aria-label="Decisions and comments">
        <thead>
          <tr>
            {['Accept', 'Row', 'Record', 'Error', 'Comment'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {answers.slice(0, most).map((answer, place) => (
            // oxlint-disable-next-line react/no-array-index-key -- A line may have been copied, and the list does not change.
            <tr key={place}>
              <td>
                {answer.row && (
                  <input
                    type="checkbox"
                    aria-label={`Accept ${answer.rule} in row ${answer.label}`}
                    checked={!declined.has(answer)}
                    onChange={() => onFlip(answer)}
                  />
                )}
              </td>
              <td>{answer.label}</td>
              <td>{answer.record}</td>
              <td>{answer.message}</td>
              <td>{answer.comment}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {answers.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(answers.length - most)} left)
        </Button>
      )}
    </div>
  );
}
