import { problemOf, SluiceError } from '../errors/sluice-error';
import type { Address } from './address';
import type { Csv, Refusal, TableColumn, TableLayout, TableName } from './link';

export const ERROR_TABLE_COMMENT = 'Errors, written by Sluice';

/** How long a statement waits for another user's lock, and a connection for an answer. */
export const [LOCK_SECONDS, CONNECT_SECONDS] = [60, 15];

/** A column, with the SQL that makes its value of a text. */
export interface DescribedColumn extends TableColumn {
  /** To compare it as the column does. */
  compared: (text: string) => string;
  /** To store it. The database must refuse what does not fit, and not cut it. */
  assigned: (text: string) => string;
  /** What to select for it, where the database would leave out digits. */
  selected?: string;
}

export interface Described extends TableLayout {
  columns: DescribedColumn[];
}

/** What differs from one database to another: its driver, its catalogue, and a few statements. */
export interface Connector {
  /** In bytes. */
  readonly longestName: number;
  /** Whether making or changing a table ends the transaction. */
  readonly commitsDdl: boolean;
  quoted: (name: string) => string;
  literal: (text: string) => string;
  rows<Row>(statement: string): Promise<Row[]>;
  /** Gives the number of rows that it changed. */
  run(statement: string): Promise<number>;
  begin(access: 'read' | 'write'): Promise<void>;
  /** Those that are found without their schema come first. */
  tables(): Promise<(TableName & { isDefault: boolean })[]>;
  describe(table: TableName): Promise<Described>;
  /** It refuses anything but one query. */
  read(query: string, decimalMark: string): Csv;
  copyIn(table: string, columns: string[], csv: Csv): Promise<void>;
  /** It changes no other table. */
  empty(table: string, refersToItself: boolean): Promise<void>;
  /** Moves the counters that number these columns past the values that were loaded, unless the database does so itself. */
  catchUp?(table: string, columns: string[]): Promise<void>;
  /** Ends the connection at once, whatever it is doing. */
  end(): Promise<void>;
  readonly sql: {
    /** The type of a text column. `keyParts` is set for a part of a primary key. */
    text(keyParts?: number): string;
    /** A temporary table with `k` and these columns. `ready` follows its filling, and `indexed` makes `k` quick to find. */
    stage(table: string, columns: string): { create: string; ready?: string; indexed?: string };
    comment(table: string, literal: string): string;
    /** Between the columns and the SELECT of an INSERT. */
    overriding: string;
    /** Where the database remembers its transactions: queries for this one's `id`, and for one's `status`. */
    transaction?: { id: string; status(id: string): string };
    exactlyEqual(column: string, text: string): string;
    /** Sets columns of `t` from `s`, and counts only the rows that change. */
    update(table: string, stage: string, sets: { column: DescribedColumn; text: string }[], where: string): string;
  };
}

export type Open = (address: Address) => Promise<Connector>;

/** What a server or its driver said. With `type`, it is about a row, and others may still load. */
export class DatabaseError extends SluiceError {
  constructor(
    readonly said: string,
    readonly about: 'login' | 'network' | 'tls' | 'rights' | 'statement' | 'server' | Refusal['type'],
    address: Address,
  ) {
    const [cause, remedy] = WORDS[about in WORDS ? (about as keyof typeof WORDS) : 'statement'](address);
    const isRefusal = about !== 'network' && about !== 'server';
    super(
      {
        cause: `${cause}: ${address.hidden(said).replace(/\.$/, '')}.`,
        remedy,
        ...(about === 'login' && { isDenied: true }),
      },
      isRefusal ? 'refused' : 'failed',
    );
  }

  get type(): Refusal['type'] | undefined {
    return this.about in WORDS ? undefined : (this.about as Refusal['type']);
  }
}

const WORDS = {
  login: ({ place, connection }: Address) => [
    `${place} turned the connection away`,
    `Check the user, the password and the database in the property ${connection}.`,
  ],
  network: ({ place }: Address) => [
    `The connection to ${place} failed`,
    'Check the host and the port, and that the server is running.',
  ],
  tls: ({ place }: Address) => [
    `${place} cannot be reached with verified TLS`,
    'Name its certificate authority with ?sslrootcert=FILE in the address, or on a network that you trust add ?sslmode=disable.',
  ],
  rights: ({ place }: Address) => [`The user lacks a right in ${place}`, 'Ask its administrator for that right.'],
  statement: ({ place }: Address) => [
    `${place} refused`,
    'Check the table and its schema, or the query, which may only read.',
  ],
  server: ({ place }: Address) => [`${place} could not go on`, 'No table has changed. Run again once that is over.'],
} satisfies Record<string, (address: Address) => [cause: string, remedy: string]>;

/** Says what a step needs, if it fails for lack of a right. */
export const needing =
  (remedy: string) =>
  (error: unknown): never => {
    if (!(error instanceof DatabaseError) || error.about !== 'rights') throw error;
    throw new SluiceError({ cause: problemOf(error).cause, remedy });
  };

/** For an error that does not come from the server. */
export const aboutConnection = ({ message, code = '' }: { message: string; code?: string }): 'tls' | 'network' =>
  /SSL|TLS|CERT|SIGNATURE|secure connection/i.test(`${code} ${message}`) ? 'tls' : 'network';

/** Bytes are text where they are plain ASCII, and else `0x` and their digits. This is what is plain. */
export const PLAIN_BYTES = '^(?!0x)[ -~]+$';
