import type { FileFormat } from '../../files/table';
import type { LedgerPart } from '../ledger/format';

export const SUMMARY = 'summary.json';
export const REPORT = 'report.html';
export const SCORECARD = 'scorecard.html';
export const JUNIT = 'junit.xml';
export const HISTORY = 'history';
/** All that is not for people to open. */
export const OWN = '.sluice';
export const STATE = `${OWN}/state.json`;
export const RUNS = `${OWN}/runs`;

export const FORMATS: FileFormat[] = ['csv', 'xlsx', 'parquet'];

export const tablePath = (name: string, format: FileFormat = 'csv'): string => `${name}.${format}`;

/** The zeros make the order of the names that of the runs. */
export const runPath = (session: number): string => `${RUNS}/${String(session).padStart(8, '0')}.json`;

/** `written` is E$ as Sluice last wrote it, which tells what a person has changed. */
export const ledgerPath = (ledger: number, part: LedgerPart | 'written'): string =>
  `${OWN}/ledgers/${ledger}/${part}.csv`;

/** Where a file's version from before the last load is kept. */
export const undoPath = (path: string): string => `${OWN}/undo/${path.replace(`${OWN}/`, '')}`;

/** `E$_A.csv` of run 3 is `E$_A.3.csv`. A second `copy` comes of an undo. */
export const historyPath = (path: string, session: number, copy = 1): string =>
  `${HISTORY}/${path.replace(/\.\w+$/, (ending) => `.${session}${copy > 1 ? `-${copy}` : ''}${ending}`)}`;

export const sessionIn = (historyName: string): number => Number(/\.(\d+)(?:-\d+)?\.\w+$/.exec(historyName)?.[1] ?? 0);
