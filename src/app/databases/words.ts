import type { TableColumn, TableLayout } from '../../connectors/link';
import { CHECK_TABLE } from '../../flow/problems';
import { errorTableName, type TargetNode } from '../../nodes/target';
import type { TableUse } from '../../workspace/table-uses';

/** The columns that a load can fill. */
export const fillable = ({ columns }: TableLayout): TableColumn[] => columns.filter(({ isGenerated }) => !isGenerated);

export function loadInWords(mode: TargetNode['mode'], table = 'the table'): string {
  if (mode === 'replace') return `deletes all the rows of ${table}, and loads those that pass`;
  if (mode === 'append') return `adds the rows that pass to ${table}`;
  return mode ? `changes rows of ${table} by their key, and adds the rest` : `loads ${table}`;
}

/** What a run does, to follow the node's name. */
export const actionOf = ({ table, load }: TableUse): string =>
  load ? loadInWords(load.mode, table) : `reads ${table ?? 'the rows of a query'}`;

export const errorTablesOf = ({ table = '' }: TableUse): string =>
  `${errorTableName(table.replace(/^[^.]+\./, ''))} and ${CHECK_TABLE}`;
