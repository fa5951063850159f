import type { Problem } from '../errors/sluice-error';
import type { ColumnType, DecimalMark, NumberStyle } from '../expression/column';
import type { FileFacts } from '../files/table';
import type { Reconciled } from '../nodes/kind';
import type { Duplicates } from '../nodes/match/duplicates';
import type { Origin } from '../nodes/origins';
import type { ServiceCounts } from '../nodes/service-counts';
import type { Account } from './summary';

export type { Account, ErrorCounts, Progress, RunStatus, Summary, TargetSummary } from './summary';

/** One of the rules that a table's layout makes. Without `failed`, only a run can count it. */
export interface TableRuleCount {
  type: string;
  requirement: string;
  failed?: number;
}

export interface NodeCounts {
  /** False for a node that is off, skipped or has a problem: rows reach it, but it does nothing to them. */
  isApplied: boolean;
  /** What it asks of a row, in words. */
  requirement?: string;
  /** The rows that it sees. Every rule of a checkpoint sees the same. */
  in: number;
  /** The rows on its wire. Inside a checkpoint no row has left yet, so only a rule that ends one has it. */
  out?: number;
  /**
   * The rows that leave for E$ here: at a checkpoint's end, those of the whole checkpoint. Built-in services in a row
   * each have their own, which may overlap.
   */
  rejected: number;
  /** Its E$ rows, warnings included. */
  violations: number;
  unknown: number;
  filtered: number;
  changed: number;
  /** The rows that a service or a call made beyond those that reached it. */
  added?: number;
  service?: ServiceCounts;
  /** Of a target that recycles: the rows from this number on are recycled ones, and not in the source. */
  firstRecycled?: number;
  /** Of a target whose rows can come from several files. */
  origins?: Origin[];
  /** The errors that a rule's exceptions cover. They are not among `violations`. */
  accepted?: number;
  /** The places of a rule's exceptions, or of a correction's changes, that apply to none of these rows. */
  unused?: number[];
  reconciled?: Reconciled;
  /** Of a target in a database. */
  tableRules?: TableRuleCount[];
  duplicates?: Duplicates;
  /** Set where it calls out, or its rows depend on a node that does, and no call was made: its counts wait for Run. */
  isWaiting?: boolean;
}

/** What the data says of a flow as it stands. Nothing is loaded, and a node with a problem is passed over. */
export interface Analysis {
  problems: Problem[];
  /** For each node that rows reach: the columns that it can use, and those that it hands on. `matches` are those of its MATCHES table. */
  columns: Record<string, { in: string[]; out: string[]; matches?: string[] }>;
  counts: Record<string, NodeCounts>;
  /** For each target that rows reach without a call: what a run would count. */
  accounts: Record<string, Account & { violations: number }>;
}

export interface FailingValue {
  columns: string[];
  /** What those columns hold; '' where they hold nothing. */
  cells: string[];
  rows: number;
  /** The default message of the first such row. */
  message: string;
  /** Why it fails, in a few words, such as "Over 200". */
  reason: string;
}

/** One rule over all the rows that reach it. The counts are of rows, and add up to those. */
export interface RuleCounts {
  passed: number;
  failed: number;
  unknown: number;
}

export interface RuleEffect extends RuleCounts {
  values: FailingValue[];
  /** How many different failing values there are to list. */
  distinct: number;
  /** Set where the rows, or those that it looks in, wait for Run. The counts are then zero. */
  isWaiting?: boolean;
  /** If it was asked for: the first error, as the error table would have it. A table check's has no row. */
  example?: { row: number | null; file?: string; message: string };
}

export interface ColumnDescription {
  name: string;
  type: ColumnType;
  /** For a number whose mark is not in doubt. */
  decimalMark?: DecimalMark;
  /** A number's percent or currency sign. */
  unit?: string;
  filled: number;
}

export interface SourceDescription {
  facts: FileFacts;
  columns: ColumnDescription[];
  /** The columns were described from some of the rows. Rules never rely on that. */
  isSampled: boolean;
}

export interface Step {
  label: string;
  node?: string;
  milliseconds: number;
  /** They are listed even where an earlier result could be used again. */
  statements: string[];
}

/** A table that a run writes. */
export interface OutputInfo {
  /** Its file's name, without the ending. */
  name: string;
  role: 'target' | 'errors' | 'summary' | 'changes' | 'matches' | 'status';
  /** The node that it belongs to. SNP_CHECK_TAB has none. */
  node?: string;
  rows: number;
}

/** How to read a column's cells: as numbers where it has a `mark`, as dates in `format`, or else as text. */
export interface CellReading extends Partial<NumberStyle> {
  format?: string;
  nullMarkers: readonly string[];
}

/** The rows behind one figure of a profile. It says how the profile read the cells, so that both count alike. */
export interface Focus {
  /** In words, for the grid to show. */
  label: string;
  test:
    | 'empty'
    | 'filled'
    | 'value'
    | 'shape'
    | 'bar'
    | 'repeated'
    | 'misfits'
    | 'straySpaces'
    | 'caseVariants'
    | 'duplicates';
  /** For `duplicates`: the first column that is compared. */
  column: number;
  reading: CellReading;
  value?: string;
  from?: string;
  to?: string;
}

export interface ShownColumn {
  column: number;
  /** What the screen shows in the place of its codes. */
  words?: Record<string, string>;
}

/** How a grid narrows and orders a table. Columns go by their index in the table. */
export interface TableView {
  sort?: { column: number; descending: boolean };
  /** All must hold. `contains` ignores case. */
  filters?: (ShownColumn & { test: 'equals' | 'contains' | 'empty' | 'filled'; value?: string })[];
  /** Text to find, ignoring case. */
  search?: string;
  /** Where to find it, if not in every cell. */
  searched?: ShownColumn[];
  /** It is also found in the names of a row's offending columns. */
  searchesMarks?: boolean;
  focus?: Focus;
}

/** A term of the row account whose rows no stored table holds. */
export type AccountPart = 'read' | 'filtered' | 'recycled';

export interface TableShape {
  columns: string[];
  /** In the view. */
  rows: number;
  total: number;
}

export interface TableRow {
  cells: (string | null)[];
  /** In E$: the indexes of the offending cells. */
  marks: number[];
}
