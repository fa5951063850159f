import type { Sql } from '../../database/sql';
import type { Rows } from '../../nodes/rows';
import type { StoredLedger } from './format';
import type { LedgerRecords } from './records';

/** What ties a path's rows to the ledger. */
export interface Recycling {
  backlog: Backlog;
  /** The source's rows, and the recycled ones. */
  rows: Rows;
  /** The row number of the first recycled row. */
  firstRow: number;
  /** A table of the records that are among the rows, under today's `n`. A redelivered one has no `delivered_run`. */
  origins: Sql;
}

/** A ledger's rows beside today's delivery. */
export interface Backlog extends LedgerRecords {
  ledger: StoredLedger;
  /** The source's rows. Where the target recycles, one that was edited in E$ and has come again has that edit. */
  delivered: Rows;
  /** `row_id, n` of the waiting rows that have come again with the very same cells; `n` is today's row number. */
  redelivered: Sql;
  /** A table of the records that are neither superseded nor discarded, in the order of the last error table. */
  open: Sql;
}
