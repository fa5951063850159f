import { ChevronDown, Download as DownloadIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { counted } from '../../errors/wording';
import type { WriteOptions } from '../../files/table';
import { isNarrowed } from '../grid/view-edits';
import { OwnerItems } from '../sharing/MenuItems';
import { Button, IconButton } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../ui/Menu';
import { notifyOf } from '../ui/notices';
import { type Download, rowsInQuestion, save } from './downloads';
import type { Panel } from './panel';
import styles from './Results.module.css';
import { Waiting } from './Waiting';

const FORMATS: { label: string; options: WriteOptions }[] = [
  { label: 'CSV', options: { format: 'csv' } },
  { label: 'CSV with semicolons', options: { format: 'csv', delimiter: ';' } },
  { label: 'Excel workbook (XLSX)', options: { format: 'xlsx' } },
  { label: 'Parquet', options: { format: 'parquet' } },
];

export function DownloadButton({ panel }: { panel: Panel }): ReactElement {
  const { table, view } = panel;
  const word = isNarrowed(view) || table?.rule !== undefined ? 'Filtered' : view.sort && 'Sorted';
  const [writing, setWriting] = useState(0);
  const [question, setQuestion] = useState<{ download: Download; rows: number }>();

  async function start(download: Download): Promise<void> {
    setQuestion(undefined);
    setWriting((count) => count + 1);
    try {
      const rows = await rowsInQuestion(download);
      if (rows > 0) setQuestion({ download, rows });
      else await save(download);
    } catch (error) {
      notifyOf(error);
    } finally {
      setWriting((count) => count - 1);
    }
  }

  const choose = (options: WriteOptions, only?: Download['only']): void => {
    if (table?.ref) void start({ ...table, ref: table.ref, options, only });
  };
  const answer = (download: Download, forSpreadsheet: boolean): void =>
    void start({ ...download, options: { ...download.options, forSpreadsheet } });

  return (
    <div className={styles.split}>
      <Button
        icon={DownloadIcon}
        disabled={!table?.ref}
        title={table && `Every row of ${table.name}`}
        onClick={() => choose({ format: 'csv' })}
      >
        <span>
          <span data-spare>Download </span>
          {table?.role === 'rows' ? 'these rows' : 'CSV'}
        </span>
      </Button>
      <Menu trigger={<IconButton variant="plain" icon={ChevronDown} label="Other downloads" disabled={!table?.ref} />}>
        <MenuLabel>Every row of {table?.name}</MenuLabel>
        {FORMATS.map(({ label, options }) => (
          <MenuItem key={label} onSelect={() => choose(options)}>
            {label}
          </MenuItem>
        ))}
        {word && (
          <>
            <MenuSeparator />
            {FORMATS.map(({ label, options }) => (
              <MenuItem key={label} onSelect={() => choose(options, { view, word })}>
                {word} rows as {label}
              </MenuItem>
            ))}
          </>
        )}
        <OwnerItems panel={panel} />
      </Menu>
      {writing > 0 && <Waiting label="Writing the file" />}
      {question && (
        <Dialog
          title="Will you open this file in a spreadsheet?"
          description={`${question.download.name} has ${counted(question.rows, 'row')} with a cell that starts with a sign such as = or +, which a spreadsheet would run as a formula. The spreadsheet-safe file puts an apostrophe before each such cell. Exact values are for loading into another system.`}
          onClose={() => setQuestion(undefined)}
          actions={
            <>
              <Button variant="primary" onClick={() => answer(question.download, true)}>
                Spreadsheet-safe file
              </Button>
              <Button onClick={() => answer(question.download, false)}>Exact values</Button>
              <Button variant="quiet" onClick={() => setQuestion(undefined)}>
                Cancel
              </Button>
            </>
          }
        />
      )}
    </div>
  );
}
