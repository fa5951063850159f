import { CircleAlert } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Problem } from '../../errors/sluice-error';
import { counted } from '../../errors/wording';
import { reveal } from '../state/view-store';
import { Button } from '../ui/Button';
import floating from '../ui/floating.module.css';
import { onScreen } from '../ui/on-screen';
import { Status } from '../ui/Status';
import styles from './Inspector.module.css';
import { RenameOffer } from './RenameOffer';

/** A count of what keeps the flow from running, which opens the list. */
export function FlowProblems({ problems }: { problems: readonly Problem[] }): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button variant="quiet">
          <Status tone="warned">{counted(problems.length, 'problem')}</Status>
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={`${floating.menu} ${styles.problems}`}
          aria-label="Before it can run"
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // The focus may have gone to the field at fault already.
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
        >
          <h2>Before it can run</h2>
          {problems.map((problem, index) => {
            const { node, field, cause, remedy } = problem;
            return (
              <div key={index} className={styles.problem} data-calm>
                <CircleAlert aria-hidden />
                {node !== undefined && (
                  <Popover.Close asChild>
                    <Button variant="link" onClick={() => reveal(node, field)}>
                      {node}
                    </Button>
                  </Popover.Close>
                )}
                <p>
                  {cause} {onScreen(remedy)}
                </p>
                <RenameOffer problem={problem} />
              </div>
            );
          })}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
