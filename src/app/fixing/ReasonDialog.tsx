import { type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import { type Fix, withReason } from '../../flow/corrections';
import { Tick } from '../environment/form';
import { FormDialog } from '../services/FormDialog';
import { editFlow } from '../state/flow-store';
import { userName } from '../state/user-name';
import styles from '../stewardship/stewardship.module.css';
import { UserNameField } from '../ui/UserNameField';

interface ReasonDialogProps {
  fix: Fix;
  /** The other fixes that have no reason. */
  others: Fix[];
  onClose: () => void;
}

export function ReasonDialog({ fix, others, onClose }: ReasonDialogProps): ReactElement {
  const [reason, setReason] = useState(fix.reason ?? '');
  const [isForAll, setForAll] = useState(false);
  const submit = async (): Promise<void> =>
    editFlow((flow) => withReason(flow, isForAll ? [fix, ...others] : [fix], reason.trim() || undefined, userName()));
  return (
    <FormDialog
      title="Why was this corrected?"
      description={`${fix.column}: ${fix.was || 'empty'} became ${fix.to || 'empty'}.`}
      action="Save"
      {...{ submit, onClose }}
    >
      <label className={styles.labelled}>
        Reason
        <input value={reason} onChange={({ target }) => setReason(target.value)} />
      </label>
      {fix.by === undefined && <UserNameField />}
      {others.length > 0 && (
        <Tick checked={isForAll} onChange={setForAll}>
          Also for {counted(others.length, 'other correction')} without a reason
        </Tick>
      )}
    </FormDialog>
  );
}
