import type { Problem } from '../errors/sluice-error';
import type { StoredFile } from '../files/disk';
import type { LoadedFile } from '../files/table';
import type { Rows, Violations } from '../nodes/rows';
import type { SourceNode } from '../nodes/source';
import type { ColumnHints } from './job';
import type { Account } from './results';

/** The files that a host gives to a run. */
export interface RunFiles {
  /** Refuses where the file is not there. */
  source(node: SourceNode): Promise<StoredFile>;
  /** The CSV of a table that an earlier run left, by the table's name. */
  earlier(table: string): Promise<StoredFile | undefined>;
}

/** A path as far as one node: the rows that are left, and what became of the others. */
export interface Stage {
  rows: Rows;
  violations: Violations[];
  account: Omit<Account, 'passed'>;
  unknown: Record<string, number>;
  /** Why no target may change. */
  stops: Problem[];
  source: { loaded: LoadedFile; rows: Rows; hints: ColumnHints };
  /** The earlier errors of those recycled rows that are among `passed`. They stay in E$ if the load is stopped. */
  unloaded?(passed: Rows): Promise<Violations[]>;
}

export const violationCount = (violations: readonly Violations[]): number =>
  violations.reduce((sum, { count }) => sum + count, 0);
