import type { Problem } from '../../errors/sluice-error';
import type { LoadedFile, OutputTable } from '../../files/table';
import type { FlowNode } from '../../nodes/kind';
import type { Rows, Violations } from '../../nodes/rows';
import type { ColumnHints, Job } from '../jobs/job';
import type { Recycling } from '../ledger/recycling';
import type { Account } from '../results';
import { rejectedKeys } from './checkpoint';
import type { ReadFile } from './run-files';

/** A path as far as one node: the rows that are left, and what became of the others. */
export interface Stage {
  rows: Rows;
  violations: Violations[];
  /** The errors that exceptions cover. */
  accepted: Violations[];
  account: Omit<Account, 'passed'>;
  unknown: Record<string, number>;
  /** Why no target may change. */
  stops: Problem[];
  /** Set where calls were held back: the rows that wait for them. They are not among `rows`, nor anywhere in `account` but `read`. */
  waiting?: number;
  /** The outputs of the services so far. */
  answers: { node: string; table: OutputTable }[];
  /** The account at each node where its rows start, so that branches which meet again count them once. */
  starts: Record<string, Stage['account']>;
  /** Set while the path is one row of nodes from a source. `loaded` stands for all its files together. */
  source?: { loaded: LoadedFile; rows: Rows; hints: ColumnHints; files: ReadFile[] };
  recycling?: Recycling;
}

/** The path without the rows that these errors reject. */
export async function withRejected(stage: Stage, violations: readonly Violations[], job: Job): Promise<Stage> {
  const keys = rejectedKeys(violations);
  const rows = keys ? await job.without(stage.rows, keys) : stage.rows;
  const account = { ...stage.account, rejected: stage.account.rejected + stage.rows.count - rows.count };
  return { ...stage, rows, account, violations: [...stage.violations, ...violations] };
}

/** The start of a path. */
export function stageOf(start: string, rows: Rows, counts: Partial<Stage['account']> = {}): Stage {
  const account = {
    read: rows.count,
    recycled: 0,
    added: 0,
    rejected: 0,
    filtered: 0,
    superseded: 0,
    discarded: 0,
    ...counts,
  };
  return {
    rows,
    violations: [],
    accepted: [],
    account,
    starts: { [start]: account },
    unknown: {},
    stops: [],
    answers: [],
  };
}

/** The start of a path with other rows, or another account. */
export function restarted<Start extends Stage>(stage: Start, rows: Rows, counts: Partial<Stage['account']>): Start {
  const account = { ...stage.account, ...counts };
  return {
    ...stage,
    rows,
    account,
    starts: Object.fromEntries(Object.keys(stage.starts).map((name) => [name, account])),
  };
}

export type SourceStage = Stage & Required<Pick<Stage, 'source'>>;

export function once<Value>(known: Map<FlowNode, Value>, node: FlowNode, make: () => Value): Value {
  if (!known.has(node)) known.set(node, make());
  return known.get(node) as Value;
}
