import { type ReactElement, useCallback, useState } from 'react';
import { counted } from '../../errors/wording';
import { exceptionsOf, withExceptions } from '../../flow/exceptions';
import { Graph } from '../../flow/graph';
import type { Exception } from '../../nodes/exceptions';
import { engine } from '../engine/client';
import { Note } from '../inspector/fields/Frame';
import { useLoaded } from '../results/use-loaded';
import { FormDialog } from '../services/FormDialog';
import { editFlow, flowRef } from '../state/flow-store';
import { offerUndo } from '../state/undo-offer';
import { signature, today } from '../state/user-name';
import { UserNameField } from '../ui/UserNameField';
import styles from './stewardship.module.css';
import { rowInWords } from './wording';

interface AcceptDialogProps {
  rule: string;
  /** The rows that it may be for: one record, or all with a value. */
  record?: Exception['row'];
  value?: Exception['row'];
  /** The exception that this one replaces. */
  earlier?: Exception;
  onClose: () => void;
}

/** How many of the rule's failing rows hold these values. */
async function coveredRows(name: string, row: Exception['row']): Promise<number | undefined> {
  const of = flowRef();
  const rule = new Graph(of.flow).find(name);
  if (!rule) return undefined;
  const rules = [undefined, [{ row, reason: 'Trial' }]].map((accepted) => ({ ...rule, accepted }));
  const [before, after] = await engine().tryRules(of, name, rules, { limit: 0 });
  if (!before || !after || 'cause' in before || 'cause' in after || before.isWaiting) return undefined;
  return before.failed - after.failed;
}

function Reach({ rule, row }: { rule: string; row: Exception['row'] }): ReactElement {
  const text = JSON.stringify(row);
  const { value, isWaiting } = useLoaded(
    useCallback(() => coveredRows(rule, JSON.parse(text) as Exception['row']), [rule, text]),
  );
  const now = value === undefined ? '' : `It covers ${counted(value, 'failing row')} of the present data. `;
  const later =
    value === 0
      ? 'A row of an earlier delivery loads only when it comes again or is recycled.'
      : 'It holds for later files too.';
  return (
    <output>
      <Note>{isWaiting ? 'Counting the rows that it covers…' : now + later}</Note>
    </output>
  );
}

export function AcceptDialog({ rule, record, value, earlier, onClose }: AcceptDialogProps): ReactElement {
  const choices = [
    { label: 'This record', row: record },
    { label: 'Every row', row: earlier?.row ?? value },
  ].flatMap(({ label, row = {} }) => (Object.keys(row).length > 0 ? { label, row } : []));
  const [chosen, setChosen] = useState(0);
  const [reason, setReason] = useState(earlier?.reason ?? '');
  const [until, setUntil] = useState(earlier?.until ?? '');
  const row = choices[chosen]?.row ?? {};

  async function submit(): Promise<void> {
    const exception = { row, reason: reason.trim(), ...signature(), ...(until && { until }) };
    editFlow((flow) => withExceptions(flow, rule, [exception]));
    const count = exceptionsOf(new Graph(flowRef().flow).find(rule)).length;
    offerUndo(`${rule} has ${counted(count, 'exception')} now. The next run goes by ${count > 1 ? 'them' : 'it'}.`);
  }

  return (
    <FormDialog
      title={earlier ? 'Change the exception' : 'Accept as an exception'}
      description={`The rows then pass ${rule}, and load unless another rule rejects them.`}
      action={earlier ? 'Save' : 'Accept'}
      {...{ submit, onClose }}
    >
      <div role="radiogroup" aria-label="Which rows" className={styles.choices}>
        {choices.map((choice, place) => (
          <label key={choice.label}>
            <input type="radio" name="rows" checked={place === chosen} onChange={() => setChosen(place)} />
            <span>
              <strong>{choice.label}</strong> where {rowInWords(choice.row)}
            </span>
          </label>
        ))}
        <Reach rule={rule} row={row} />
      </div>
      <label className={styles.labelled}>
        Reason
        <input required autoFocus pattern=".*\S.*" value={reason} onChange={({ target }) => setReason(target.value)} />
      </label>
      <div className={styles.pair}>
        <UserNameField required />
        <label className={styles.labelled}>
          Last day (optional)
          <input
            type="date"
            min={today()}
            max="9999-12-31"
            value={until}
            onChange={({ target }) => setUntil(target.value)}
          />
        </label>
      </div>
    </FormDialog>
  );
}
