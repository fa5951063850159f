import type { Database } from '../database/database';
import { type Sql, sql } from '../database/sql';
import type { Column } from '../expression/column';
import type { computedColumn } from '../expression/column-types';
import type { OutputTable } from '../files/table';
import type { Origin } from './origins';

/** The rows on a wire. They stay in the database. */
export interface Rows {
  /**
   * `SELECT k, n, c0, c1, ...`: a key that rises with the row order, the row number, and a cell for each column.
   * It has no join, because any join would lose the order.
   */
  query: Sql;
  columns: Column[];
  count: number;
  /** Every key is below this. */
  keyLimit: number;
  /** The files that `n` points into. A target's earlier rows have none. */
  origins?: Origin[];
  /** Columns that were left behind on the way, by `k`. Only the error table still shows them. */
  dropped?: OutputTable;
}

export const cellAt = (index: number): Sql => sql.raw(`c${index}`);

/** The select list that gives `cells` the names c0, c1, ... */
export const asCells = (cells: readonly Sql[]): Sql => sql.join(cells.map((cell, i) => sql`${cell} AS ${cellAt(i)}`));

export const noneOf = (rows: Rows): Rows => ({
  ...rows,
  query: sql`SELECT * FROM (${rows.query}) WHERE false`,
  count: 0,
});

export const tableOf = ({ query, columns }: Rows): OutputTable => ({ query, columns });

/** Errors that one node found, all marking the same columns. */
export interface Violations {
  node: string;
  /** ODI_ERR_TYPE. */
  type: 'F' | 'S' | 'W';
  /** ODI_CONS_TYPE. */
  constraintType: string;
  /** The rule in words, with no row's values. */
  requirement: string;
  /** `SELECT k, n, message`. */
  query: Sql;
  count: number;
  /** The rows that `k` points into. An unreadable record and a table check have none. */
  rows?: Rows;
  marked: string[];
  /** Set where they are about no row of the path: `rows` only has the cells to show, and `n` is NULL. */
  areRowless?: boolean;
}

export type MadeColumn = Omit<Parameters<typeof computedColumn>[0], 'db' | 'rows'>;

/** What a node works with. Each result is kept under its SQL, so an unchanged node costs nothing the next time. */
export interface Context {
  db: Database;
  /** The run's date and time, as `YYYY-MM-DD HH:MM:SS`. */
  now: string;
  /** In a script, which runs later: a TIMESTAMP to use in place of `now`. */
  clock?: Sql;
  /** `quick`, unless the SQL is for a script or a cluster, which do without DuckDB's ways to save time. */
  shortcut<Quick>(quick: Quick): Quick | undefined;
  /** A table of the query's rows, once the job has asked for them often enough to pay for storing them. */
  tableIfCommon(query: Sql): Promise<Sql | undefined>;
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
  /** Says how far the node has come, from 0 to 1, and if it can in words. */
  advance(fraction: number, detail?: string): void;
  /**
   * Stores lines of `width` cells, the first of them never empty, as `SELECT k, c0, c1, ...`. With a `key` that says all
   * they depend on, they are made only once.
   */
  stored(width: number, lines: () => AsyncIterable<string[][]>, key?: string): Promise<Sql>;
  /** Stores a query's rows, and gives the table's name. */
  table(query: Sql): Promise<Sql>;
  /** Makes a value once for as long as it is kept. `key` must say all that it depends on. */
  cached<Value>(key: string, make: () => Promise<{ value: Value; drop?: () => Promise<void> }>): Promise<Value>;
  /** Frees a table that a node made for itself, even once the job is cancelled. */
  drop(table: Sql): Promise<void>;
  /** The one row of a query. */
  row<Row>(query: Sql): Promise<Row>;
  count(query: Sql): Promise<number>;
  /** The rows whose key is not in `keys`, a query with the column `k`. No row is copied. */
  without(rows: Rows, keys: Sql): Promise<Rows>;
  /** The rows of queries that have the same columns, one after the other. `isCostly` has them worked out only once. */
  concatenated(
    parts: readonly Pick<Rows, 'query' | 'keyLimit'>[],
    isCostly: boolean,
  ): Promise<Pick<Rows, 'query' | 'keyLimit'>>;
  /** A column that a node made. */
  column(rows: Sql, made: MadeColumn): Column;
}

/** Every query that reads a union must plan each of its parts. */
export const UNITED_PARTS = 24;

/** The parts in their order, as many at a time as one union should have. */
export const inUnions = <Part>(parts: readonly Part[]): Part[][] =>
  Array.from({ length: Math.ceil(parts.length / UNITED_PARTS) }, (_, i) =>
    parts.slice(i * UNITED_PARTS, (i + 1) * UNITED_PARTS),
  );

export const unionAll = (queries: readonly Sql[]): Sql =>
  sql.join(
    queries.map((query) => sql`(${query})`),
    ' UNION ALL ',
  );

/** What a foreign key looks values up in. */
export interface Parent {
  rows: Rows;
  /** The rows that were rejected on their way there, as `SELECT c0, c1, ...` of the given columns. */
  rejected(columns: readonly Column[]): Sql[];
}

export const violationCount = (violations: readonly Violations[]): number =>
  violations.reduce((sum, { count }) => sum + count, 0);
