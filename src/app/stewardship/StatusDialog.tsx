import { type FormEvent, type ReactElement, useState } from 'react';
import { shortened } from '../../errors/wording';
import { withoutRemarks, withRemarks } from '../../flow/exceptions';
import { keepsRows, type TargetNode } from '../../nodes/target';
import { STATUS_WORDS } from '../../run/summary';
import { Note } from '../inspector/fields/Frame';
import { useGraph } from '../inspector/use-graph';
import { RecordCells } from '../results/errors/RecordCells';
import { editFlow } from '../state/flow-store';
import { signature } from '../state/user-name';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Status } from '../ui/Status';
import { UserNameField } from '../ui/UserNameField';
import { AcceptButton } from './AcceptButton';
import { dayInWords, signedBy } from './days';
import { Remarks, useRemarks } from './Remarks';
import type { StatusLine } from './statuses';
import styles from './stewardship.module.css';

interface StatusDialogProps {
  line: StatusLine;
  target: string;
  /** The run that listed it. */
  session: number;
  onClose: () => void;
}

/** Closing is of no use where the next run finds the error again. */
const canClose = ({ lastRun, type }: StatusLine, target: TargetNode, session: number): boolean =>
  lastRun < session || (keepsRows(target) && type !== 'S' && !(target.recycleErrors && type === 'F'));

/** One error over time: since when, what was said of it, and what can be done about it. */
export function StatusDialog({ line, target, session, onClose }: StatusDialogProps): ReactElement {
  const { id, status, rule, record, message, owner, firstSeen, firstRun, lastRun, cells, tone } = line;
  const node = useGraph().find(target);
  const closing = useRemarks(target, id).filter(({ closedAfter = 0 }) => closedAfter >= lastRun);
  const isOpen = status === 'new' || status === 'open';
  const [text, setText] = useState('');
  const addComment = (): void => {
    if (text.trim())
      editFlow((flow) => withRemarks(flow, target, [{ error: id, comment: text.trim(), ...signature() }]));
    setText('');
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    addComment();
  };
  const done = (): void => {
    addComment();
    onClose();
  };
  const toggle = (): void =>
    editFlow((flow) =>
      closing.length > 0
        ? withoutRemarks(flow, target, closing)
        : withRemarks(flow, target, [{ error: id, closedAfter: session, ...signature() }]),
    );
  const last = lastRun > firstRun ? `, and last found in run ${lastRun}` : '';
  const actions = (
    <>
      {isOpen && node && canClose(line, node, session) && (
        <Button onClick={toggle}>{closing.length > 0 ? 'Keep it open' : 'Close this error'}</Button>
      )}
      {isOpen && <AcceptButton {...{ rule, target, cells }} />}
      <Button variant="primary" onClick={done}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={shortened(record, 120) || rule}
      description={`${STATUS_WORDS[status]}. First seen on ${dayInWords(firstSeen)} in run ${firstRun}${last}.`}
      {...{ actions, onClose }}
    >
      <div className={styles.scrolled}>
        <p className={styles.message}>
          <Status tone={status === 'fixed' ? 'passed' : isOpen ? tone : 'unknown'} />
          <span>
            {message} <small>{[rule, owner].filter(Boolean).join(' · ')}</small>
          </span>
        </p>
        <RecordCells
          cells={cells.map(({ name, text, isBlamed }) => ({
            name,
            text: text || null,
            tone: isBlamed ? tone : undefined,
          }))}
        />
        <Remarks target={target} error={id} />
      </div>
      {isOpen && (
        <form className={styles.comment} onSubmit={submit}>
          <label className={styles.labelled}>
            Comment
            <input value={text} onChange={(event) => setText(event.target.value)} />
          </label>
          <UserNameField />
          <Button type="submit">Add</Button>
        </form>
      )}
      {closing[0] && (
        <output>
          <Note>
            Closed by hand ({signedBy(closing[0])}).{' '}
            {isOpen && 'The next run takes it off the list, unless that finds it again.'}
          </Note>
        </output>
      )}
    </Dialog>
  );
}
