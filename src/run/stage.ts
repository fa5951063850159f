import type { Problem } from '../errors/sluice-error';
import type { StoredFile } from '../files/disk';
import type { LoadedFile, OutputTable } from '../files/table';
import type { FlowNode } from '../nodes/kind';
import type { Rows, Violations } from '../nodes/rows';
import type { SourceNode } from '../nodes/source';
import type { TargetNode } from '../nodes/target';
import { rejectedKeys } from './checkpoint';
import type { Tables } from './databases/tables';
import type { ColumnHints, Job } from './job';
import type { StoredLedger } from './ledger/format';
import type { Recycling } from './ledger/recycle';
import type { Account } from './results';

/** The earlier ones are all but the last. */
export type Loads = 'all loads' | 'earlier loads';

/** The files that a host gives to a run. */
export interface RunFiles {
  /** Refuses where the file is not there. */
  source: (node: SourceNode) => Promise<StoredFile>;
  /** The files that the names and patterns in a source's `files` stand for. Without it, each is a name. */
  names?: (node: SourceNode) => Promise<string[]>;
  /** Which of a source's files a target that appends has already. */
  appended?(target: TargetNode, loads: Loads, source: SourceNode, files: ReadFile[], job: Job): Promise<string[]>;
  /** The CSV of a target as earlier runs left it. A host that keeps nothing between runs has none of these. */
  loaded?(target: TargetNode): Promise<StoredFile | undefined>;
  holdsRows?(target: TargetNode, job: Job): Promise<boolean>;
  ledger?(target: TargetNode): Promise<StoredLedger>;
  tables?: Tables;
}

export type SourceFiles = Pick<RunFiles, 'source' | 'names'>;

/** One file of a source, as it was read. */
export interface ReadFile {
  name: string;
  loaded: LoadedFile;
  rows: Rows;
}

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

export const violationCount = (violations: readonly Violations[]): number =>
  violations.reduce((sum, { count }) => sum + count, 0);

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
