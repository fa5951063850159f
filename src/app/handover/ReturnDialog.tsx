import { type ReactElement, useMemo, useState } from 'react';
import { describeProblem, problemOf } from '../../errors/sluice-error';
import { counted, formatCount, listed } from '../../errors/wording';
import type { Returned, ReturnedEdit } from '../../run/mending/returned';
import { engine } from '../engine/client';
import type { OwnerFile } from '../engine/mending';
import { numbered, storeFix } from '../repair/fixing';
import { WasTo } from '../repair/Pieces';
import { useLoaded } from '../results/use-loaded';
import { flowRef, useFlow } from '../state/flow-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { notify } from '../ui/notices';
import { ProgressBar } from '../ui/ProgressBar';
import { Status } from '../ui/Status';
import styles from './handover.module.css';

const AT_A_TIME = 200;
const LONGEST_RECORD = 60;

const DOUBTS: Record<NonNullable<ReturnedEdit['doubt']>, string> = {
  respelled: 'The spreadsheet may have done this',
  corrected: 'Changed here since the file was sent',
  disputed: 'Another line gives another value',
  ambiguous: 'It can be read in two ways; tick one',
};

const SKIPS: Record<keyof Returned['skipped'], string> = {
  gone: 'the record has changed since the file was sent, or has no error any more.',
  loaded: 'the row was loaded from an earlier file, which no correction reaches. It must be mended at its source.',
  mixedUp: 'most cells belong to another record, as when only some columns are sorted.',
  unreferenced: 'the "Do not change" cell is missing or damaged.',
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

interface EditsProps {
  edits: ReturnedEdit[];
  isTaken: (edit: ReturnedEdit) => boolean;
  onFlip: (edit: ReturnedEdit) => void;
}

function Edits({ edits, isTaken, onFlip }: EditsProps): ReactElement {
  const [most, setMost] = useState(AT_A_TIME);
  return (
    <div className={styles.table}>
      <table aria-label="Changed cells">
        <thead>
          <tr>
            {['Take', 'Row', 'Record', 'Column', 'Change', 'Note'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {edits.slice(0, most).map((edit) => (
            <tr key={JSON.stringify(edit)}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Take ${edit.column} in row ${edit.number}`}
                  checked={isTaken(edit)}
                  onChange={() => onFlip(edit)}
                />
              </td>
              <td>{edit.number}</td>
              <td>{edit.record.slice(0, LONGEST_RECORD)}</td>
              <td>{edit.column}</td>
              <td>
                <WasTo was={edit.was} to={edit.to} />
              </td>
              <td>{edit.doubt && <Status tone="warned">{DOUBTS[edit.doubt]}</Status>}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {edits.length > most && (
        <Button variant="link" onClick={() => setMost(most * 3)}>
          Show more ({formatCount(edits.length - most)} left)
        </Button>
      )}
    </div>
  );
}

interface ReturnProps {
  flowId: string;
  target: string;
  returned: OwnerFile;
  close: () => void;
}

/** The cells that an owner changed. Nothing is stored until the steward takes them. */
export function ReturnDialog({ flowId, target, returned, close }: ReturnProps): ReactElement {
  const { id, flow, files } = useFlow();
  const [flipped, setFlipped] = useState<ReadonlySet<ReturnedEdit>>(new Set());
  const [isSaving, setSaving] = useState(false);
  const { value, error, isWaiting } = useLoaded(
    useMemo(
      () => (id === flowId && !isSaving ? () => engine().readOwnerFile({ id, flow, target }, returned) : undefined),
      // oxlint-disable-next-line react/exhaustive-deps -- Another source file has other rows.
      [id, flowId, flow, files, target, returned, isSaving],
    ),
  );
  const isTaken = (edit: ReturnedEdit): boolean => (edit.doubt === undefined) !== flipped.has(edit);
  const isRival = (a: ReturnedEdit, b: ReturnedEdit): boolean => a.n === b.n && a.column === b.column;
  const flip = (edit: ReturnedEdit): void =>
    setFlipped(
      new Set([...[...flipped].filter((other) => !isRival(other, edit)), ...(flipped.has(edit) ? [] : [edit])]),
    );
  const taken = value?.edits.filter(isTaken) ?? [];

  async function take(): Promise<void> {
    setSaving(true);
    const isStored = await storeFix(engine().tieEdits({ ...flowRef(), target }, taken));
    if (isStored)
      notify({ text: `The corrections from ${returned.file.name} are in the flow. Run it to load the rows.` });
    close();
  }
  const actions = (
    <>
      <Button onClick={close}>Cancel</Button>
      <Button variant="primary" disabled={taken.length === 0 || isWaiting || isSaving} onClick={() => void take()}>
        Add {counted(taken.length, 'correction')}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={`Changes in ${returned.file.name}`}
      description={`The ticked cells become corrections for ${target} in ${flow.name}, each tied to its own record. The source file is never changed.`}
      actions={actions}
      onClose={close}
    >
      {((!value && !error) || isSaving) && <ProgressBar label="Comparing the records" />}
      {returned.flowId !== flowId && (
        <p className={styles.note}>
          <Status tone="warned" /> The flow that sent this file is not in this browser. Go on only if this one is a copy
          of it.
        </p>
      )}
      {!!error && <p role="alert">{describeProblem(problemOf(error))}</p>}
      {value?.edits.length === 0 && <p>This file has no change to take.</p>}
      {!!value?.edits.length && <Edits edits={value.edits} isTaken={isTaken} onFlip={flip} />}
      {value &&
        notesOn(value).map((note) => (
          <p key={note} className={styles.note}>
            <Status tone="warned" /> {note}
          </p>
        ))}
    </Dialog>
  );
}
