import { type ReactElement, useCallback, useMemo, useState } from 'react';
import type { GridColumn } from '../../grid/columns';
import { Grid } from '../../grid/Grid';
import type { PagedRows } from '../../grid/paged-rows';
import { useLook } from '../look';
import type { ActiveTable, Panel } from '../panel';
import { ErrorList } from './ErrorList';
import { RecordDialog } from './RecordDialog';
import { useErrorSheet } from './sheet';

interface ErrorsProps {
  panel: Panel;
  table: ActiveTable;
  rows: PagedRows;
  /** Those of the wide table. */
  columns: GridColumn[];
}

/** An error table as a list or as a grid. In both, an error opens its record. */
export function Errors({ panel, table, rows, columns }: ErrorsProps): ReactElement {
  const { view, setView } = panel;
  const sheet = useErrorSheet(panel, rows);
  const isList = useLook((look) => look.isList);
  const [chosen, setChosen] = useState({ rows, index: 0, isOpen: false });
  const { index, isOpen } = chosen.rows === rows ? chosen : { index: 0, isOpen: false };
  const open = useCallback((at: number) => setChosen({ rows, index: at, isOpen: true }), [rows]);
  const activate = (at: number): void => setChosen({ rows, index: at, isOpen: false });
  const linked = useMemo(
    () => columns.map((column): GridColumn => (column.pin ? { ...column, follow: (_, at) => open(at) } : column)),
    [columns, open],
  );
  return (
    <>
      {isList ? (
        <ErrorList
          label={table.name}
          rows={rows}
          sheet={sheet}
          search={view.search}
          active={index}
          onActive={activate}
          onOpen={open}
        />
      ) : (
        <Grid
          label={table.name}
          rows={rows}
          columns={linked}
          view={view}
          onView={setView}
          lookOf={sheet.lineOf}
          sought={table.rule === undefined ? undefined : rows.sample[0]?.marks[0]}
        />
      )}
      {isOpen && (
        <RecordDialog
          panel={panel}
          sheet={sheet}
          rows={rows}
          index={index}
          onOpen={open}
          onClose={() => activate(index)}
        />
      )}
    </>
  );
}
