import { ChevronDown, Download, Rows3, SlidersHorizontal } from 'lucide-react';
import { type ReactElement, useId } from 'react';
import type { ReadOptions } from '../../files/table';
import type { FlowNode } from '../../nodes/kind';
import { kindOf } from '../../nodes/registry';
import type { ProfileRecord } from '../../workspace/records';
import { engine } from '../engine/client';
import { setValues } from '../inspector/field-edits';
import type { EditorProps } from '../inspector/fields/editor';
import { ReadOptionsEditor } from '../inspector/source/ReadOptionsEditor';
import { stemOf } from '../state/file-names';
import { flowRef, useFlow } from '../state/flow-store';
import { designerOf, navigate } from '../state/route';
import { useSourceDescription } from '../state/source-description';
import { reveal } from '../state/view-store';
import { Button, IconButton } from '../ui/Button';
import { KindIcon } from '../ui/KindIcon';
import { Menu, MenuItem, MenuLabel } from '../ui/Menu';
import { notifyOf } from '../ui/notices';
import { saveFile } from '../ui/save-file';
import styles from './header.module.css';
import { type ProfileRequest, openProfile, pick } from './store';
import { useTables } from './use-tables';
import { sizeInWords } from './words';

/** The inspector's own editor, of which the first settings show in a row. */
function ReadSettings({ source }: { source: FlowNode }): ReactElement {
  const set = (read: ReadOptions | undefined): void => setValues(source, { read });
  const editor = { id: useId(), node: source, name: 'read', field: kindOf(source).fields.read, value: source.read };
  const showAll = (): void => {
    navigate(designerOf(useFlow.getState().id));
    reveal(source.name, 'read');
  };
  return (
    <div role="group" aria-label="How the file is read" className={styles.settings}>
      <ReadOptionsEditor {...(editor as EditorProps<ReadOptions>)} columns={[]} problems={[]} set={set} type={set} />
      <IconButton label="All read settings" icon={SlidersHorizontal} onClick={showAll} />
    </div>
  );
}

function TableMenu({ asked, title }: { asked: ProfileRequest; title: string }): ReactElement {
  const tables = useTables();
  const source = 'source' in asked ? asked.source : undefined;
  const layout = useSourceDescription(source).description?.facts.layout;
  const sheets = layout?.sheets ?? [];
  const trigger = (
    <button type="button" title="Choose another table">
      <span>{title}</span>
      <ChevronDown aria-hidden />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {tables.map((table, index) => (
        <MenuItem key={index} hint={table.hint} onSelect={() => openProfile(table.asked)}>
          {table.label}
        </MenuItem>
      ))}
      {source !== undefined && sheets.length > 1 && (
        <>
          <MenuLabel>Sheets of this workbook</MenuLabel>
          {sheets.map((sheet) => (
            <MenuItem
              key={sheet}
              onSelect={() => openProfile(sheet === layout?.sheet ? { source } : { source, sheet })}
            >
              {sheet}
            </MenuItem>
          ))}
        </>
      )}
    </Menu>
  );
}

function download({ id, title }: ProfileRecord, format: 'html' | 'json'): void {
  engine()
    .profileFile(flowRef(), id, format)
    .then((file) => saveFile(file, `${stemOf(title)} profile.${format}`), notifyOf);
}

interface HeaderProps {
  asked: ProfileRequest;
  record?: ProfileRecord;
  source?: FlowNode;
  isWaiting: boolean;
}

export function Header({ asked, record, source, isWaiting }: HeaderProps): ReactElement {
  const title = record?.title ?? (source ? kindOf(source).summary(source) : 'table' in asked ? asked.table : 'Profile');
  const profile = record?.profile;
  return (
    <div className={styles.header}>
      <span className={styles.icon}>
        <KindIcon icon={'table' in asked ? 'table' : 'file'} />
      </span>
      <div className={styles.title}>
        <h1>
          <TableMenu asked={asked} title={title} />
        </h1>
        <p>{profile ? sizeInWords(profile) : isWaiting ? 'Being profiled' : 'Not profiled yet'}</p>
      </div>
      {source && <ReadSettings source={source} />}
      <Button icon={Rows3} disabled={!profile} onClick={() => pick({ what: 'all' })}>
        View rows
      </Button>
      <Menu
        trigger={
          <Button icon={Download} disabled={!profile}>
            Download profile
          </Button>
        }
      >
        <MenuItem hint="HTML" onSelect={() => record && download(record, 'html')}>
          Report with plots
        </MenuItem>
        <MenuItem hint="JSON" onSelect={() => record && download(record, 'json')}>
          For WhereScape 3D
        </MenuItem>
      </Menu>
    </div>
  );
}
