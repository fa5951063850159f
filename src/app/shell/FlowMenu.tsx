import {
  Archive,
  CalendarClock,
  Copy,
  Download,
  FileCheck,
  FileCode,
  FolderOpen,
  History,
  Pencil,
  Plus,
  Trash2,
} from 'lucide-react';
import { type ReactElement, useEffect, useId, useRef, useState } from 'react';
import type { FlowRef } from '../engine/requests';
import { exportSql } from '../sharing/open';
import { openExport } from '../project/transfer';
import { openSchedule } from '../schedule/schedules';
import { deleteWithUndo, duplicate, exportAsContract, rename, saveAsFile } from '../state/flow-actions';
import { chooseFiles } from '../state/intake';
import { startFlow } from '../state/open-flow';
import { navigate, versionsOf } from '../state/route';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Menu, MenuItem, MenuSeparator } from '../ui/Menu';
import { MODIFIER } from './page-events';
import styles from './Shell.module.css';

function RenameDialog({ id, flow, onClose }: FlowRef & { onClose: () => void }): ReactElement {
  const [name, setName] = useState(flow.name);
  const form = useId();
  const submit = (): void => {
    rename(id, name.trim());
    onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} disabled={!name.trim()}>
        Rename
      </Button>
    </>
  );
  return (
    <Dialog
      title="Rename the flow"
      description="Its files, tables and runs stay with it."
      actions={actions}
      onClose={onClose}
    >
      <form id={form} action={submit}>
        <label className={styles.field}>
          Flow name
          <input value={name} onChange={({ target }) => setName(target.value)} />
        </label>
      </form>
    </Dialog>
  );
}

interface FlowMenuProps extends FlowRef {
  trigger: ReactElement;
  /** The open flow's menu also leads to other flows. */
  isOpen?: boolean;
}

export function FlowMenu({ id, flow, trigger, isOpen }: FlowMenuProps): ReactElement {
  const [isRenaming, setRenaming] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  // The menu item that opened the dialog is gone when it closes, so the focus returns to the menu's button.
  useEffect(() => {
    const button = holder.current?.querySelector('button');
    return isRenaming ? () => button?.focus() : undefined;
  }, [isRenaming]);
  return (
    <div ref={holder} className={styles.flowMenu}>
      <Menu trigger={trigger} align={isOpen ? 'start' : 'end'}>
        <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
          Rename
        </MenuItem>
        <MenuItem icon={Copy} onSelect={() => duplicate({ id, flow })}>
          Duplicate
        </MenuItem>
        <MenuItem icon={History} onSelect={() => navigate(versionsOf(id))}>
          History
        </MenuItem>
        <MenuItem icon={CalendarClock} onSelect={() => openSchedule({ id, flow })}>
          Schedule
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Download} hint={isOpen && `${MODIFIER}S`} onSelect={() => saveAsFile(flow)}>
          Save as a file
        </MenuItem>
        <MenuItem icon={Archive} onSelect={() => openExport({ id, flow })}>
          Export as a zip
        </MenuItem>
        <MenuItem icon={FileCheck} onSelect={() => exportAsContract(flow)}>
          Export as a data contract
        </MenuItem>
        {isOpen && (
          <>
            <MenuItem icon={FileCode} onSelect={() => exportSql({ id, flow })}>
              Export as SQL
            </MenuItem>
            <MenuSeparator />
            <MenuItem icon={Plus} onSelect={() => startFlow()}>
              New flow
            </MenuItem>
            <MenuItem icon={FolderOpen} onSelect={() => chooseFiles({ wants: 'flow' })}>
              Open a flow or a contract
            </MenuItem>
          </>
        )}
        <MenuSeparator />
        <MenuItem icon={Trash2} onSelect={() => void deleteWithUndo({ id, flow })}>
          Delete
        </MenuItem>
      </Menu>
      {isRenaming && <RenameDialog id={id} flow={flow} onClose={() => setRenaming(false)} />}
    </div>
  );
}
