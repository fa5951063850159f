import { Fragment, type ReactElement, useMemo, useState } from 'react';
import { describeProblem, problemOf } from '../../errors/sluice-error';
import { counted, listed } from '../../errors/wording';
import type { ReadOptions } from '../../files/table';
import type { OwnerAnswer } from '../../run/fixing/answers';
import type { Returned, ReturnedEdit } from '../../run/fixing/returned';
import { storeNoun } from '../../workspace/active.browser';
import { engine } from '../engine/client';
import { numbered, storeFix } from '../fixing/fixing';
import { useLoaded } from '../results/use-loaded';
import { editFlow, flowRef, useFlow } from '../state/flow-store';
import { today } from '../state/user-name';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notify } from '../ui/notices';
import { ProgressBar } from '../ui/ProgressBar';
import { Status } from '../ui/Status';
import { withAnswers } from '../../run/fixing/answering';
import styles from './sharing.module.css';
import { ReturnedAnswers } from './ReturnedAnswers';
import { ReturnedEdits } from './ReturnedEdits';

const SKIPS: Record<keyof Returned['skipped'], string> = {
  gone: 'the record has changed since the file was sent, or has no error any more.',
  loaded: 'the row is from an earlier file, which no correction reaches. It must be mended at its source.',
  mixedUp: 'most cells belong to another record, as when only some columns are sorted.',
  unreferenced: 'the "Do not change" cell is missing or damaged.',
  ended: 'the error that it answers is not open any more.',
  changed: 'it accepts a value that the record no longer has.',
  edited: 'it accepts a value that it also changes, so only the change is listed.',
  unacceptable:
    "only a rule's error can be accepted, and not that of a file, a lookup, a service or a call. A comment is kept.",
};

function notesOn({ skipped, strangers }: Returned): string[] {
  const reasons = Object.keys(SKIPS) as (keyof typeof SKIPS)[];
  return [
    ...reasons.flatMap((why) =>
      skipped[why].length > 0 ? `${numbered('Line', skipped[why])} of this file left out: ${SKIPS[why]}` : [],
    ),
    ...(strangers.length > 0
      ? [`${strangers.length > 1 ? 'Added columns' : 'An added column'} left out: ${listed(strangers)}.`]
      : []),
  ];
}

/** The flow that takes a returned file, and the target of each of its sheets. */
export interface Receiver {
  flowId: string;
  isSender: boolean;
  sheets: { target: string; read: ReadOptions }[];
}

const ownerOf = ({ name }: File): string => /^Errors for (.+?)( \(\d+\))?\.\w+$/.exec(name)?.[1] ?? '';

/** What an owner changed, accepted and said. Nothing is stored until the steward takes it. */
export function ReturnDialog({
  flowId,
  isSender,
  sheets,
  file,
  close,
}: Receiver & { file: File; close: () => void }): ReactElement {
  const { id, flow, files } = useFlow();
  const [flipped, setFlipped] = useState<ReadonlySet<ReturnedEdit>>(new Set());
  const [declined, setDeclined] = useState<ReadonlySet<OwnerAnswer>>(new Set());
  const [[by, setBy], [until, setUntil]] = [useState(ownerOf(file)), useState('')];
  const [isSaving, setSaving] = useState(false);
  const {
    value: all,
    error,
    isWaiting,
  } = useLoaded(
    useMemo(
      () => (id === flowId && !isSaving ? () => engine().readOwnerFile({ id, flow }, file, sheets) : undefined),
      // oxlint-disable-next-line react/exhaustive-deps -- Another source file has other rows.
      [id, flowId, flow, files, file, sheets, isSaving],
    ),
  );
  const parts = (all ?? []).map((returned, i) => ({ ...returned, target: sheets[i]?.target ?? '' }));
  const isTaken = (edit: ReturnedEdit): boolean => (edit.caveat === undefined) !== flipped.has(edit);
  function flip(edit: ReturnedEdit, among: ReturnedEdit[]): void {
    const isRival = (other: ReturnedEdit): boolean =>
      other.n === edit.n && other.column === edit.column && among.includes(other);
    setFlipped(new Set([...[...flipped].filter((other) => !isRival(other)), ...(flipped.has(edit) ? [] : [edit])]));
  }
  const decline = (answer: OwnerAnswer): void =>
    setDeclined(
      new Set(declined.has(answer) ? [...declined].filter((other) => other !== answer) : [...declined, answer]),
    );
  const answers = parts.flatMap((part) => part.answers);
  const counts = {
    correction: parts.flatMap(({ edits }) => edits.filter(isTaken)).length,
    exception: answers.filter((answer) => answer.row && !declined.has(answer)).length,
    comment: answers.filter(({ comment }) => comment).length,
  };
  const additions = listed(Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : [])));
  const terms = { ...(by.trim() && { by: by.trim() }), at: today(), until };

  async function take(): Promise<void> {
    setSaving(true);
    let isWhole = true;
    for (const { target, edits } of parts) {
      const taken = edits.filter(isTaken);
      if (taken.length > 0 && !(await storeFix(engine().tieEdits({ ...flowRef(), target }, taken)))) isWhole = false;
    }
    if (answers.length > 0)
      editFlow((current) =>
        parts.reduce((edited, part) => withAnswers(edited, part.target, part.answers, declined, terms), current),
      );
    if (isWhole) notify({ text: `What you took from ${file.name} is in the flow. Run it to see the result.` });
    close();
  }
  const isPast = counts.exception > 0 && until !== '' && until < today();
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" disabled={!additions || isPast || isWaiting || isSaving} onClick={() => void take()}>
        Add {additions || 'nothing'}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={`Changes in ${file.name}`}
      description={`The ticked lines become exceptions or corrections for ${listed(sheets.map(({ target }) => target))} in ${flow.name}, each tied to its own record. The source file is never changed.`}
      actions={actions}
      onClose={close}
    >
      {((!all && !error) || isSaving) && <ProgressBar label="Comparing the records" />}
      {!isSender && (
        <p className={styles.note}>
          <Status tone="warned" /> The flow that sent this file is not in this {storeNoun()}. Go on only if this one is
          a copy of it.
        </p>
      )}
      {!!error && <p role="alert">{describeProblem(problemOf(error))}</p>}
      {parts.map((part) => (
        <Fragment key={part.target}>
          {parts.length > 1 && <h3>{part.target}</h3>}
          {part.edits.length + part.answers.length === 0 && (
            <p>This {parts.length > 1 ? 'sheet' : 'file'} has no change to take.</p>
          )}
          {part.edits.length > 0 && (
            <ReturnedEdits edits={part.edits} isTaken={isTaken} onFlip={(edit) => flip(edit, part.edits)} />
          )}
          {part.answers.length > 0 && <ReturnedAnswers answers={part.answers} declined={declined} onFlip={decline} />}
          {notesOn(part).map((note) => (
            <p key={note} className={styles.note}>
              <Status tone="warned" /> {note}
            </p>
          ))}
        </Fragment>
      ))}
      {answers.length > 0 && (
        <div className={styles.terms}>
          <label className={styles.field}>
            Answered by
            <input value={by} onChange={({ target }) => setBy(target.value)} />
          </label>
          {counts.exception > 0 && (
            <label className={styles.field}>
              Exceptions end on (optional)
              <input
                type="date"
                min={today()}
                max="9999-12-31"
                value={until}
                aria-invalid={isPast}
                onChange={({ target }) => setUntil(target.value)}
              />
            </label>
          )}
        </div>
      )}
    </Dialog>
  );
}
