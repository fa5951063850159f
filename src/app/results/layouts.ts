import { odiPlaces } from '../../run/error-table/error-table';
import type { TableRow } from '../../run/results';
import { STATUS_WORDS } from '../../run/summary';
import type { GridColumn } from '../grid/columns';
import { show } from '../state/view-store';
import { firstDataPlace } from '../stewardship/statuses';
import { ERROR_TYPES } from './error-table';

export type TableRole = 'errors' | 'target' | 'summary' | 'changes' | 'matches' | 'status' | 'rows';

/** `isExtra` columns show only when ODI's other columns are asked for. */
export type GridLayout = (GridColumn & { isExtra?: boolean })[];

const plain = (names: string[]): GridLayout => names.map((label, index) => ({ index, label }));
const extra = (columns: GridLayout): GridLayout =>
  columns.map((column) => ({ ...column, look: 'aside', isExtra: true }));
const ROW: GridColumn = { index: 0, label: 'Row', pin: 'start', look: 'row' };

/** About as many data columns as fit between the pinned ones. */
const IN_SIGHT = 4;

/** The first column, which tends to say who the row is, and then those with errors, as the rows from the top bring them. */
function offendersFirst(data: GridLayout, sample: TableRow[]): GridLayout {
  if (data.length <= IN_SIGHT) return data;
  const early = [...new Set([data[0]?.index, ...sample.flatMap(({ marks }) => marks)])];
  const ranks = new Map(early.map((index, rank) => [index, rank]));
  const rankOf = ({ index }: GridColumn): number => ranks.get(index) ?? early.length;
  return data.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function errorLayout(names: string[], sample: TableRow[]): GridLayout {
  const { row, type, message, file, node, data } = odiPlaces(names);
  const all = plain(names);
  const placed = new Set([row, type, message, file, node, ...data]);
  return [
    { ...ROW, index: row },
    ...(file === undefined ? [] : [{ index: file, label: 'File', look: 'aside' as const }]),
    ...offendersFirst(
      data.flatMap((index) => all[index] ?? []),
      sample,
    ),
    ...extra([{ index: type, label: 'Type', words: ERROR_TYPES }, ...all.filter(({ index }) => !placed.has(index))]),
    { index: message, label: 'Reason', pin: 'end', look: 'reason' },
    { index: node, label: 'Rule', pin: 'end', look: 'aside' },
  ];
}

function summaryLayout(names: string[]): GridLayout {
  const at = (name: string): number => names.indexOf(name);
  const follow = ({ cells }: TableRow): void =>
    show({ table: 'errors', target: cells[at('RESOURCE_NAME')] ?? '', rule: cells[at('CONS_NAME')] ?? undefined });
  const main: GridLayout = [
    { index: at('ERR_COUNT'), label: 'Errors', follow },
    { index: at('CONS_NAME'), label: 'Rule' },
    { index: at('ERR_MESS'), label: 'Requirement', look: 'reason' },
    { index: at('ERR_TYPE'), label: 'Type', words: ERROR_TYPES },
    { index: at('RESOURCE_NAME'), label: 'Target' },
  ];
  return [...main, ...extra(plain(names).filter(({ index }) => !main.some((column) => column.index === index)))];
}

function statusLayout(names: string[], sample: TableRow[]): GridLayout {
  const at = (name: string): number => names.indexOf(name);
  return [
    { index: at('RECORD'), label: 'Record', pin: 'start' },
    { index: at('STATUS'), label: 'Status', words: STATUS_WORDS },
    { index: at('FIRST_SEEN'), label: 'First seen', look: 'day' },
    { index: at('OWNER'), label: 'Owner', look: 'note' },
    { index: at('ODI_CONS_NAME'), label: 'Rule', look: 'aside' },
    { index: at('COMMENT'), label: 'Comment', look: 'note' },
    ...offendersFirst(plain(names).slice(firstDataPlace(names)), sample),
    { index: at('ODI_ERR_MESS'), label: 'Reason', pin: 'end', look: 'reason' },
  ];
}

/** How each sort of table is laid out in the grid, given its column names and first rows. */
export const LAYOUTS: Record<TableRole, (names: string[], sample: TableRow[]) => GridLayout> = {
  errors: errorLayout,
  summary: summaryLayout,
  status: statusLayout,
  target: plain,
  matches: plain,
  changes: () => [ROW, ...plain(['Row', 'Column', 'Was', 'Now']).slice(1)],
  rows: (names) => [ROW, ...plain(names).slice(1)],
};
