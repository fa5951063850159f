import { counted } from '../../errors/wording';
import type { TableRow, TableView } from '../../run/results';
import { engine } from '../engine/client';
import type { TableRef } from '../engine/protocol';
import type { RowLook } from '../grid/columns';
import type { Filter } from '../grid/view-edits';

/** Where ODI's columns are in E$. They go by place, since a data column may have any name. */
export const ODI = { row: 0, type: 1, message: 2, firstData: 4 };
export const ODI_FROM_END = { lastData: -6, rule: -4, ruleType: -3 };

export const ERROR_TYPES = { F: 'Rejected', W: 'Warning', S: 'Static error' };

export const ofType = (type: keyof typeof ERROR_TYPES): Filter => ({ column: ODI.type, test: 'equals', value: type });

export function lookOfError({ cells }: TableRow): RowLook {
  const hasNoData = ['RD', 'TC'].includes(cells.at(ODI_FROM_END.ruleType) ?? '');
  if (cells[ODI.type] === 'W') return { tone: 'warned', word: 'Warning', hasNoData };
  return cells[ODI.type] === 'S' ? { tone: 'unknown', word: 'In target', hasNoData } : { tone: 'rejected', hasNoData };
}

export async function narrowedToRule(table: TableRef, view: TableView, rule: string | undefined): Promise<TableView> {
  if (rule === undefined) return view;
  const { columns } = await engine().shape(table, {});
  const filter: Filter = { column: columns.length + ODI_FROM_END.rule, test: 'equals', value: rule };
  return { ...view, filters: [...(view.filters ?? []), filter] };
}

export interface ErrorCounts {
  /** Errors of rejected rows. */
  errors: number;
  tableChecks: number;
  warnings: number;
  statics: number;
}

export async function countErrors(table: TableRef): Promise<ErrorCounts> {
  const count = async (...filters: Filter[]): Promise<number> => (await engine().shape(table, { filters })).rows;
  const { columns, total } = await engine().shape(table, {});
  const [warnings, statics, tableChecks] = await Promise.all([
    count(ofType('W')),
    count(ofType('S')),
    count(ofType('F'), { column: columns.length + ODI_FROM_END.ruleType, test: 'equals', value: 'TC' }),
  ]);
  return { errors: total - warnings - statics - tableChecks, tableChecks, warnings, statics };
}

/** "411 errors in 402 rows, 3 warnings". */
export function errorsInWords({ errors, tableChecks, warnings, statics }: ErrorCounts, rejected?: number): string {
  return [
    errors > 0 && `${counted(errors, 'error')}${rejected ? ` in ${counted(rejected, 'row')}` : ''}`,
    tableChecks > 0 && counted(tableChecks, 'failed table check'),
    warnings > 0 && counted(warnings, 'warning'),
    statics > 0 && counted(statics, 'static error'),
  ]
    .filter(Boolean)
    .join(', ');
}
