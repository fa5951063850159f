import type { WriteOptions } from '../../files/table';
import type { TableView } from '../../run/results';
import { engine } from '../engine/client';
import type { TableRef } from '../engine/protocol';
import { saveFile } from '../ui/save-file';
import type { TableRole } from './layouts';
import { useLook, viewOnScreen } from './look';

export interface Download {
  ref: TableRef;
  name: string;
  role: TableRole;
  ruleInRun?: string;
  /** Set for the rows as they are on the screen. */
  only?: { view: TableView; word: 'Filtered' | 'Sorted' };
  options: WriteOptions;
}

const isData = (role: TableRole): boolean => role === 'target' || role === 'rows';

/** How many rows make it a question whether the file is for a spreadsheet or for loading. */
export async function rowsInQuestion({ ref, role, options }: Download): Promise<number> {
  const isOpen = isData(role) && options.format === 'csv' && options.forSpreadsheet === undefined;
  return isOpen ? engine().formulaRows(ref) : 0;
}

export async function save(download: Download): Promise<void> {
  const { ref, name, role, only, options } = download;
  const { format, delimiter, forSpreadsheet = !isData(role) } = options;
  const view = only ? await viewOnScreen(download, only.view, useLook.getState()) : {};
  const blob = await engine().download(ref, view, name, { ...options, forSpreadsheet });
  // Semicolons are chosen for Excel, which garbles accents without a byte-order mark.
  const file = delimiter === ';' && !forSpreadsheet ? new Blob(['\uFEFF', blob]) : blob;
  saveFile(file, `${name}${only ? ` (${only.word.toLowerCase()})` : ''}.${format}`);
}
