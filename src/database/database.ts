import { SluiceError } from '../errors/sluice-error';
import type { Sql } from './sql';

/** A DuckDB connection. Statements run one at a time, in the order given. */
export interface Database {
  run(statement: Sql): Promise<void>;
  /** Cast each column to VARCHAR, INTEGER, DOUBLE or BOOLEAN: the engines hand over other types differently. */
  rows<Row>(query: Sql): Promise<Row[]>;
}

/** What a host's engine provides. */
export interface Connection {
  execute(statement: string): Promise<unknown[]>;
  interrupt(): void;
  close?(): void;
}

/**
 * Row order must survive every query that has no join. `in_clause` would turn a list of five constants into one.
 * The time to plan `compressed_materialization` grows with the square of a table's width, and it gains nothing on text.
 * Extensions would be fetched from the network. A checkpoint would only copy the tables about, since none is on disk.
 */
export const SETTINGS = `SET autoinstall_known_extensions = false; SET autoload_known_extensions = false;
  SET disabled_optimizers = 'in_clause,compressed_materialization'; SET max_expression_depth = 10000; SET checkpoint_threshold = '1000TB'`;

export const diskFull = (): SluiceError =>
  new SluiceError({ cause: 'The disk is full.', remedy: 'Free some space, and run again.' }, 'failed');

export const fileTooLarge = (): SluiceError =>
  new SluiceError(
    {
      cause: 'A table is larger than a file may be, on this disk or for this process.',
      remedy: 'Raise the limit (ulimit -f), or write to another disk.',
    },
    'failed',
  );

/** A lack of memory, disk or room in a row, in a steward's words. Any other error stays as it is. */
export function explained(error: unknown): unknown {
  if (error instanceof SluiceError) return error;
  const message = error instanceof Error ? error.message : '';
  if (/out of memory|could not allocate|allocation failed|bad_alloc/i.test(message)) {
    const remedy = 'Close other programs, or split the file, and run again.';
    return new SluiceError({ cause: 'There is not enough memory for this run.', remedy }, 'failed');
  }
  if (/tuple width exceeds block size/i.test(message)) {
    const cause = 'The rows have too many columns to be sorted or joined, as listing their errors needs.';
    return new SluiceError(
      { cause, remedy: 'Split the columns over files of at most 4,000, and run again.' },
      'failed',
    );
  }
  // A private window of Chromium answers a write past its quota with a count that is too large.
  if (/no space (left|available)|quota ?exceeded|disk is full|write exceeded the requested size/i.test(message))
    return diskFull();
  return /file too large/i.test(message) ? fileTooLarge() : error;
}

/** Shares one connection between jobs, each of which can be cancelled by itself. */
export class Engine {
  #last: Promise<unknown> = Promise.resolve();

  constructor(private readonly connection: Connection) {}

  /** Once `signal` aborts, this database's running statement is interrupted, and its later ones are refused. */
  database(signal?: AbortSignal): Database {
    const rows = <Row>(query: Sql): Promise<Row[]> => {
      const result = this.#last.then(() => this.#execute(query, signal));
      this.#last = result.catch(() => undefined);
      return result as Promise<Row[]>;
    };
    return { rows, run: (statement) => rows(statement).then(() => undefined) };
  }

  /** Frees the database, once the statements that it was given have ended. */
  async close(): Promise<void> {
    for (let last; last !== this.#last;) await (last = this.#last);
    this.connection.close?.();
  }

  async #execute(query: Sql, signal?: AbortSignal): Promise<unknown[]> {
    signal?.throwIfAborted();
    const interrupt = (): void => this.connection.interrupt();
    signal?.addEventListener('abort', interrupt);
    try {
      return await this.connection.execute(query.text);
    } catch (error) {
      signal?.throwIfAborted();
      throw explained(error);
    } finally {
      signal?.removeEventListener('abort', interrupt);
    }
  }
}

/** The row of a query that always has exactly one. */
export async function oneRow<Row>(db: Database, query: Sql): Promise<Row> {
  const [row] = await db.rows<Row>(query);
  if (row === undefined) throw new Error(`no row from ${query.text}`);
  return row;
}
