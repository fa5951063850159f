import { CircleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Problem } from '../../errors/sluice-error';
import { setReading } from '../state/node-actions';
import { Button } from '../ui/Button';
import { onScreen } from '../ui/on-screen';
import styles from './Inspector.module.css';
import { RenameOffer } from './RenameOffer';

interface ProblemTextProps extends Pick<Problem, 'cause' | 'remedy'> {
  /** For what is only unfinished or open, and not wrong. */
  isCalm?: boolean;
  /** Ways to put it right. */
  children?: ReactNode;
}

export function ProblemText({ cause, remedy, isCalm, children }: ProblemTextProps): ReactElement {
  return (
    <div role="status" className={styles.problem} data-calm={isCalm || undefined}>
      <CircleAlert aria-hidden />
      <p>
        {cause} {onScreen(remedy)}
      </p>
      {children}
    </div>
  );
}

export function ProblemNotes({ problems, isCalm }: { problems: readonly Problem[]; isCalm?: boolean }): ReactNode {
  return problems.map((problem, index) => (
    <ProblemText key={index} cause={problem.cause} remedy={problem.remedy} isCalm={isCalm}>
      <RenameOffer problem={problem} />
      {problem.readings?.map(({ label, read }) => (
        <Button key={label} onClick={() => setReading(problem.node ?? '', read)}>
          {label}
        </Button>
      ))}
    </ProblemText>
  ));
}
