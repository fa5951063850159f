import type { FailedRow } from '../../flow/exception-rows';
import type { ErrorCounts, TableRow } from '../../run/results';
import { STATUS_WORDS } from '../../run/summary';
import type { RowLook } from '../grid/columns';

export type ErrorStatus = keyof ErrorCounts;

/** One status, or the new and the still open together. */
export type StatusGroup = ErrorStatus | 'all open';

export const statusesIn = (group: StatusGroup): ErrorStatus[] => (group === 'all open' ? ['new', 'open'] : [group]);

export const groupInWords = (group: StatusGroup): string => (group === 'all open' ? 'All open' : STATUS_WORDS[group]);

export const countOf = (group: StatusGroup, counts: ErrorCounts): number =>
  statusesIn(group).reduce((sum, status) => sum + counts[status], 0);

/** The place of the first column of data, in a table that has those after the columns of STATUS_NAME. */
export const firstDataPlace = (names: readonly string[]): number => names.indexOf('COMMENT') + 1;

/** A line of STATUS_NAME. */
export interface StatusLine extends FailedRow, RowLook {
  id: string;
  status: ErrorStatus;
  type: string;
  rule: string;
  record: string;
  message: string;
  owner: string;
  firstSeen: string;
  firstRun: number;
  lastRun: number;
}

export function statusLine({ cells, marks }: TableRow, names: readonly string[]): StatusLine {
  const at = (name: string): string => cells[names.indexOf(name)] ?? '';
  const first = firstDataPlace(names);
  const hasNoData = cells.slice(first).every((cell) => cell === null) && marks.length === 0;
  const data = names.slice(first).map((name, i) => ({
    name,
    text: cells[first + i] ?? '',
    isBlamed: marks.includes(first + i),
  }));
  const [status, type] = [at('STATUS') as ErrorStatus, at('ODI_ERR_TYPE')];
  return {
    id: at('ODI_PK'),
    status,
    type,
    rule: at('ODI_CONS_NAME'),
    record: at('RECORD'),
    message: at('ODI_ERR_MESS'),
    owner: at('OWNER'),
    firstSeen: at('FIRST_SEEN'),
    firstRun: Number(at('FIRST_RUN')),
    lastRun: Number(at('LAST_RUN')),
    cells: hasNoData ? [] : data,
    hasNoData,
    tone: status === 'accepted' || type === 'S' ? 'unknown' : type === 'W' ? 'warned' : 'rejected',
  };
}
