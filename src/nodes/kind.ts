import type { Sql } from '../database/sql';
import type { Problem } from '../errors/sluice-error';
import type { Column, Renames } from '../expression/column';
import type { PlainTest } from '../expression/emit/shortcut';
import type { Expr } from '../expression/tree';
import type { Phrase } from '../expression/words';
import type { OutputTable } from '../files/table';
import type { ServiceDefinition } from '../services/definition';
import type { Calling, StepContext } from './calling';
import type { Dimension } from './dimensions';
import type { Fields, ValuesOf } from './field';
import type { Key } from './keys';
import type { Duplicates } from './match/duplicates';
import type { Context, Rows, Violations, Parent } from './rows';
import type { ServiceCounts } from './service-counts';

export interface Position {
  x: number;
  y: number;
}

/** Not an interface, so that a node of one kind is a `FlowNode` too. */
type NodeBase = {
  name: string;
  kind: string;
  /** A list only where its kind `gathers`. */
  from?: string | string[];
  position?: Position;
};

/** A node of any kind, as the flow file holds it. */
export type FlowNode = NodeBase & Record<string, unknown>;

export type NodeOf<F extends Fields> = NodeBase & ValuesOf<F>;

/** The nodes whose rows it takes. */
export const inputNames = ({ from = [] }: Pick<NodeBase, 'from'>): string[] => [from].flat();

interface KindBase<Node> {
  kind: string;
  label: string;
  help: string;
  group: 'Constraints' | 'Shaping' | 'Services' | 'Data';
  /** The app maps this key to a picture. */
  icon: string;
  /** What a new node's name starts with. */
  prefix: string;
  /** What its errors measure, unless a node says otherwise. */
  dimension?: Dimension;
  fields: Fields;
  /** A few words for the canvas, such as "ID not null". It must cope with a draft. */
  summary(node: Node): string;
  /** What keeps it from running, beyond an empty required field, as far as that shows without data. */
  problems?(node: Node, services: readonly ServiceDefinition[]): Problem[];
  /** The node whose rows it looks values up in. */
  reference?(node: Node): string | undefined;
  /** The names of the files that it writes, without their ending. */
  outputs?(node: Node): string[];
}

/** One question that a constraint asks of each row. */
export interface Test {
  /** TRUE passes, FALSE fails, and NULL passes as unknown. */
  verdict: Sql;
  /** The same verdict and message, far cheaper, for a row whose cell is empty or has a `number`. It passes no other. */
  plain?: PlainTest & { message: Sql };
  message: Sql;
  /** Why a row failed, in a few words, from its cells alone. Only the list of failing values asks. */
  reason(): Promise<Sql>;
  /** The offending cells. */
  columns: Column[];
  /** Set where a row cannot answer alone: the rows that may fail, with what else `verdict` and `message` use. */
  over?: Sql;
  /** For a row of `over` that fails: the value that its cell likely should have, why, and the other cells that this rests on. */
  likely?: { value: Sql; why: Sql; isSure: Sql; restsOn: Column[] };
}

/** What a reconciliation found, beyond its errors. */
export interface Reconciled {
  /** Rows that the other side lacks, keys that only it has, and rows that differ. */
  missing: number;
  extra: number;
  different: number;
  /** Control totals: the count of rows, and the sum of each compared column of numbers. */
  totals: { of: string; ours: string; theirs: string }[];
}

export interface Check {
  constraintType: string;
  /** The rule in words, such as "ID must be filled in". */
  requirement: string;
  tests: Test[];
  /** Errors about no row of the path: `SELECT k, message`, with the cells that they show in `rows`. */
  rowless?: { query: Sql; rows: Rows };
  reconciled?: Reconciled;
}

/** The rows whose key a target's earlier rows hold. */
export interface Taken {
  test: Sql;
  /** The words that follow "already in". */
  place: string;
}

export interface CheckContext {
  job: Context;
  /** All the rows that reach the rule, also those that `onlyWhen` spares. */
  allRows?: Rows;
  /** The unique keys on its way, by which an exception's row is compared. */
  keys?: Key[];
  /** The rows that the rule looks its key up in. */
  parent: () => Promise<Parent>;
  /** Nothing where the target's earlier rows are no obstacle to any of `rows`. */
  taken(key: Key, rows: Rows): Promise<Taken | undefined>;
  /** The rows that earlier runs appended to its target by way of it, under the flow's names. */
  appended?(): Promise<Rows | undefined>;
  /** Set where some of the rows come back from earlier runs: a test for those. */
  isRecycled?: Sql;
  /** For a rule that waits: a query for the keys that the checkpoint's other rules reject. */
  rejectedByOthers?: Sql;
}

export interface ConstraintKind<Node = FlowNode> extends KindBase<Node> {
  role: 'constraint';
  /** `rows` are those that `onlyWhen` leaves. */
  check(node: Node, rows: Rows, context: CheckContext): Promise<Check>;
  /** For a rule that is a condition on one row: its tree, and whether that says which rows to reject. */
  condition?(node: Node): Promise<{ expr: Expr; rejects?: boolean }>;
  /** For any other rule: when a row passes, as in "ID is filled in". Nothing for a draft. */
  passesWhen?(node: Node): Phrase | undefined;
  /** Whether it must know what the other rules reject. */
  waits?(node: Node): boolean;
  key?(node: Node): { key: Key; primary: boolean; keepsOne: boolean };
}

export interface StepResult {
  rows: Rows;
  violations?: Violations[];
  /** The places of the corrections that changed nothing. */
  unused?: number[];
  rejected?: number;
  filtered?: number;
  /** The rows that it made beyond those that reached it. */
  added?: number;
  /** Set where it held its calls back: the number of rows that wait for them, and are not among `rows`. */
  waiting?: number;
  service?: ServiceCounts;
  /** A service's own outputs, beside each row's `k` and `n`. */
  answers?: OutputTable;
  duplicates?: Duplicates;
  /** Cells that it changed. */
  changed?: number;
  /** Set where no target may change: why. */
  stop?: Problem;
  outputs?: { name: string; role: 'changes' | 'matches'; node: string; rows: number; table: OutputTable }[];
}

export interface StepKind<Node = FlowNode> extends KindBase<Node>, Calling<Node> {
  role: 'step';
  apply(node: Node, rows: Rows, context: Context, setting?: StepContext): Promise<StepResult>;
  /** The columns that it adds or overwrites. */
  writes?(node: Node): string[];
  /** For a step with several inputs, whose rows reach it one after the other: the columns of one that it renames. */
  gathers?(node: Node, input: string): Renames;
  /** It compares its rows with those that its target holds already. */
  meetsTarget?: boolean;
  /** Why a script or Spark cannot run it. */
  whyNotPortable?: string;
  /** Its rows are its own, and count as read. */
  makesRows?: boolean;
  /** Whether a row that has been through it would change again on a second pass. */
  compounds?: boolean;
}

/** Reading and loading need the host's files, so they live in run/. */
interface EndKind<Node = FlowNode> extends KindBase<Node> {
  role: 'source' | 'target';
}

export type NodeKind<Node = FlowNode> = ConstraintKind<Node> | StepKind<Node> | EndKind<Node>;

/** Types a kind's methods by its fields. The schema made from those fields vouches for every node that they get. */
export function defineKind<F extends Fields>(kind: NodeKind<NodeOf<F>> & { fields: F }): NodeKind {
  return kind as unknown as NodeKind;
}

export const firstInput = (node: Pick<NodeBase, 'from'> | undefined): string | undefined => inputNames(node ?? {})[0];
