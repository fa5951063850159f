import { type ReactElement, useMemo } from 'react';
import { counted, formatCount } from '../../errors/wording';
import { exceptionsOf } from '../../flow/exceptions';
import type { FlowNode } from '../../nodes/kind';
import { Note } from '../inspector/fields/Frame';
import { useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openDialog } from '../ui/dialogs';
import { Status } from '../ui/Status';
import { ExceptionList, useExceptions } from './ExceptionList';
import styles from './stewardship.module.css';

function useExcepting(): FlowNode[] {
  const nodes = useFlow(({ flow }) => flow.nodes);
  return useMemo(() => nodes.filter((node) => exceptionsOf(node).length > 0), [nodes]);
}

function ExceptionsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const rules = useExcepting();
  return (
    <Dialog
      wide
      title="Exceptions"
      description="A row that holds these values passes the rule. When an exception lapses or is removed, its errors come back."
      actions={<Button onClick={onClose}>Close</Button>}
      onClose={onClose}
    >
      <div className={styles.scrolled}>
        {rules.length > 0 ? (
          <ExceptionList rules={rules} namesRules />
        ) : (
          <Note>There are none. To make one, open an error and press Accept.</Note>
        )}
      </div>
    </Dialog>
  );
}

/** Counts the flow's exceptions, if it has any, and opens their list. */
export function ExceptionsLink(): ReactElement | null {
  const all = useExceptions(useExcepting());
  if (all.length === 0) return null;
  const count = (hasLapsed: boolean): number => all.filter(({ lapse }) => lapse?.hasLapsed === hasLapsed).length;
  const [lapsed, soon] = [count(true), count(false)];
  const warning = [
    lapsed > 0 && `${formatCount(lapsed)} lapsed`,
    soon > 0 && `${counted(soon, 'lapses', 'lapse')} soon`,
  ]
    .filter(Boolean)
    .join(', ');
  return (
    <button type="button" data-end onClick={() => openDialog((close) => <ExceptionsDialog onClose={close} />)}>
      {counted(all.length, 'exception')} {warning && <Status tone="warned">{warning}</Status>}
    </button>
  );
}
