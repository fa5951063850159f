import { type ReactElement, useEffect, useRef, useState } from 'react';
import { BUNDLE_ENDING } from '../../workspace/bundle/bundle';
import { engine } from '../engine/client';
import type { FlowRef } from '../engine/requests';
import { Tick } from '../environment/form';
import { Note } from '../inspector/fields/Frame';
import { FormDialog } from '../services/FormDialog';
import { today } from '../state/user-name';
import { saveFile } from '../ui/save-file';

export function ExportDialog({ of, close }: { of?: FlowRef; close: () => void }): ReactElement {
  const [withData, setWithData] = useState(true);
  const [isBusy, setBusy] = useState(false);
  const isOpen = useRef(true);
  useEffect(() => () => void (isOpen.current = false), []);
  async function save(): Promise<void> {
    setBusy(true);
    const zip = await engine()
      .exportZip({ only: of?.id, withData })
      .finally(() => setBusy(false));
    if (isOpen.current) saveFile(zip, `${of?.flow.name ?? 'All flows'} ${today()}${BUNDLE_ENDING}`);
  }
  return (
    <FormDialog
      title={of ? `Export ${of.flow.name} with its history` : 'Export all flows'}
      description="One zip file, to keep as a backup or to hand over. Drop it on Sluice to import it. Schedules and passwords are never in it."
      action={isBusy ? 'Exporting…' : 'Export'}
      submit={save}
      onClose={close}
    >
      <Tick checked={withData} onChange={setWithData}>
        With the data
      </Tick>
      <Note>
        {withData
          ? 'It has the source files, the loaded tables and the open errors, so work can go on where it is now.'
          : 'It has the rules, their versions and the counts of each run. Files, tables, open errors, corrections, exceptions and comments stay out.'}
      </Note>
    </FormDialog>
  );
}
