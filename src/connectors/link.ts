// What a run asks of a database. All of it is plain data or bytes, and no driver shows through.
import { listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { asTyped } from './stored-check';

export type TableColumnType =
  | { kind: 'text'; length?: number }
  | { kind: 'whole'; least: string; most: string; isFlag?: boolean }
  | { kind: 'decimal'; digits?: number; decimals?: number }
  | { kind: 'float'; isSingle: boolean }
  | { kind: 'moment' | 'time'; decimals: number }
  | { kind: 'list'; values: string[]; takesSeveral?: boolean }
  | { kind: 'date' | 'boolean' | 'bytes' | 'other' };

export interface TableColumn {
  name: string;
  type: TableColumnType;
  isRequired: boolean;
  hasDefault: boolean;
  isGenerated: boolean;
}

export interface TableName {
  schema: string;
  name: string;
}

export type TableRule = { name: string; columns: string[] } & (
  | { type: 'PK' | 'AK' }
  /** With `hidesParents`, a policy keeps rows of the parent from this user, and they count all the same. */
  | { type: 'FK'; parent: TableName; parentColumns: string[]; hidesParents?: boolean }
  /** `condition` is in the database's own SQL. */
  | { type: 'CK'; condition: string }
);

export interface TableLayout extends TableName {
  columns: TableColumn[];
  rules: TableRule[];
  /** The other tables whose foreign keys refer to it. */
  children: TableName[];
  /** Sluice made it for errors. */
  isErrorTable: boolean;
  /** Why a load into it could not be all or nothing, if it could not. */
  obstacle?: string;
}

export interface ReadRequest {
  table?: string;
  query?: string;
  /** Of a table: only these, and in no order. */
  columns?: string[];
  /** For true numbers. */
  decimalMark?: '.' | ',';
}

export interface LoadRequest {
  table: string;
  /** The table's names for the CSV's columns after the first, which has each row's number, below `limit`. */
  columns: string[];
  limit: number;
  /** With it, a row changes the one that has its key. */
  key?: string[];
}

/** Rows that the database does not take, for one reason. */
export interface Refusal {
  type: 'NN' | 'PK' | 'AK' | 'FK' | 'CK';
  requirement: string;
  columns: string[];
  /** What follows the row's values in its message. */
  finding: string;
  rows: number[];
}

export interface LoadCounts {
  inserted: number;
  updated: number;
  refusals: Refusal[];
}

/** The lines of one flow's target in a table that several may share. */
export interface ErrorLines {
  table: string;
  columns: string[];
  originColumn: string;
  origins: string[];
}

export type Csv = AsyncIterable<Uint8Array>;

/** One connection, with one transaction. A table is named as the flow names it, and CSV has a header. */
export interface Link {
  /** The server and the database, with no credential. */
  readonly place: string;
  /** Those of the connection's own schema come first. */
  tables(): Promise<TableName[]>;
  describe(table: string): Promise<TableLayout | undefined>;
  hasRows(table: string): Promise<boolean>;
  read(request: ReadRequest): Csv;
  empty(table: string): Promise<void>;
  /** With text columns, of which `key` compares exactly. */
  create(table: string, columns: string[], key: string[]): Promise<void>;
  load(request: LoadRequest, csv: Csv): Promise<LoadCounts>;
  /** Makes or widens an error table, before any is written. One of that name that Sluice did not make gives way. */
  shapeErrors(table: string, columns: string[]): Promise<void>;
  writeErrors(lines: ErrorLines, csv: Csv): Promise<void>;
  /** What tells later whether this transaction was committed. A database may need a table for that, with a line for each `origin`. */
  mark(origin: string, mayWrite: boolean): Promise<string | undefined>;
  /** Nothing where that is not known. */
  hasCommitted(mark: string): Promise<boolean | undefined>;
  commit(): Promise<void>;
  /** Takes back all that is not committed. */
  close(): Promise<void>;
}

/** Opens a new link by a connection's name. One for reading cannot write, and sees all tables as of one moment. */
export type Connect = (connection: string, access: 'read' | 'write') => Promise<Link>;

/** The letter case counts only where two columns differ in nothing else. */
export const columnNamed = <Column extends TableColumn>(
  { columns }: { columns: Column[] },
  name: string,
): Column | undefined =>
  columns.find((column) => column.name === name) ?? columns.find((column) => sameName(column.name, name));

/** The columns that a new row needs, and that `loaded` lacks. */
export const lackingColumns = ({ columns }: TableLayout, loaded: readonly TableColumn[]): TableColumn[] =>
  columns.filter((one) => one.isRequired && !one.hasDefault && !one.isGenerated && !loaded.includes(one));

export const fullName = ({ schema, name }: TableName): string => `${schema}.${name}`;

export function requirementOf(rule: TableRule, { name }: TableName): string {
  if (rule.type === 'CK') return `${name} requires ${asTyped(rule.condition)}`;
  return rule.type === 'FK'
    ? `${listed(rule.columns)} must be found in ${rule.parent.name} (${listed(rule.parentColumns)})`
    : `${listed(rule.columns)} must be unique in ${name}`;
}

export const refersToItself = (layout: TableLayout): boolean =>
  layout.rules.some((rule) => rule.type === 'FK' && sameTable(rule.parent, layout));

export const sameTable = (a: TableName, b: TableName): boolean => a.schema === b.schema && a.name === b.name;
