import { counted } from '../../errors/wording';
import { RECYCLED_FILE } from '../../nodes/origins';
import { type OdiPlaces, odiPlaces } from '../../run/error-table/error-table';
import type { TableRow } from '../../run/results';
import { engine } from '../engine/client';
import type { TableRef } from '../engine/protocol';
import type { RowLook } from '../grid/columns';
import type { Filter } from '../grid/view-edits';

export const ERROR_TYPES = { F: 'Rejected', W: 'Warning', S: 'Static error' };

type ErrorType = keyof typeof ERROR_TYPES;

/** What goes before a reason. A rejection is the usual case, and needs no word. */
export const TYPE_TAGS: Record<ErrorType, string> = { ...ERROR_TYPES, F: '' };

const TONES = { F: 'rejected', W: 'warned', S: 'unknown' } as const;

export const ofType = (type: ErrorType, places: OdiPlaces): Filter => ({
  column: places.type,
  test: 'equals',
  value: type,
});

/** A line of E$. */
export interface ErrorLine extends TableRow, RowLook {
  /** A static error's is its number in the target. */
  row?: string;
  /** Where the target's rows come from several files. */
  file?: string;
  type: ErrorType;
  message: string;
  rule: string;
  constraintType: string;
}

export function errorLine(line: TableRow, places: OdiPlaces, firstRecycled = Infinity): ErrorLine {
  const at = (place: number): string => line.cells[place] ?? '';
  const [row, type, constraintType] = [at(places.row), at(places.type) as ErrorType, at(places.constraintType)];
  const file = (places.file !== undefined && at(places.file)) || undefined;
  return {
    ...line,
    file: file === RECYCLED_FILE ? undefined : file,
    row: row || undefined,
    type,
    message: at(places.message),
    rule: at(places.node),
    constraintType,
    tone: TONES[type],
    word: TYPE_TAGS[type],
    hasNoData: constraintType === 'RD' || constraintType === 'TC',
    isRecycled: type !== 'S' && (file === RECYCLED_FILE || Number(row) >= firstRecycled),
  };
}

/** "7", or "7 of march.csv". */
export const rowAndFile = ({ row = '', file }: ErrorLine): string => (file ? `${row} of ${file}` : row);

export interface ErrorTableCounts {
  /** Errors of rejected rows. */
  errors: number;
  tableChecks: number;
  warnings: number;
  statics: number;
  places: OdiPlaces;
}

export async function countErrors(table: TableRef): Promise<ErrorTableCounts> {
  const count = async (...filters: Filter[]): Promise<number> => (await engine().shape(table, { filters })).rows;
  const { columns, total } = await engine().shape(table, {});
  const places = odiPlaces(columns);
  const [warnings, statics, tableChecks] = await Promise.all([
    count(ofType('W', places)),
    count(ofType('S', places)),
    count(ofType('F', places), { column: places.constraintType, test: 'equals', value: 'TC' }),
  ]);
  return { errors: total - warnings - statics - tableChecks, tableChecks, warnings, statics, places };
}

/** "411 errors in 402 rows, 3 warnings". */
export function errorsInWords({ errors, tableChecks, warnings, statics }: ErrorTableCounts, rejected?: number): string {
  return [
    errors > 0 && `${counted(errors, 'error')}${rejected ? ` in ${counted(rejected, 'row')}` : ''}`,
    tableChecks > 0 && counted(tableChecks, 'failed table check'),
    warnings > 0 && counted(warnings, 'warning'),
    statics > 0 && counted(statics, 'static error'),
  ]
    .filter(Boolean)
    .join(', ');
}
