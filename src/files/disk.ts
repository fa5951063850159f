import type { Database } from '../database/database';

/** A file that both JavaScript and the database can read. */
export interface StoredFile {
  /** The name that the user knows it by. */
  readonly name: string;
  readonly size: number;
  /** Equal for two files only if their bytes are, so that a loaded table can be used again. */
  readonly identity: string;
  /** Fewer bytes than `length` only at the file's end. */
  read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>>;
  /** The path for `read_csv`. */
  sqlPath(): Promise<string>;
}

export interface FileWriter {
  write(bytes: Uint8Array): void;
  close(): Promise<StoredFile>;
}

/** A host's place for files of Sluice's own making. `name` only labels them. */
export interface Disk {
  create(name: string): Promise<FileWriter>;
  /** A file that the database writes: `copy` gets the path for `COPY ... TO`. */
  capture(name: string, copy: (sqlPath: string) => Promise<void>): Promise<StoredFile>;
  remove(file: StoredFile): Promise<void>;
  /** `bytes` must end on a character's boundary. */
  isUtf8(bytes: Uint8Array): boolean;
}

/** What reading and writing tables needs of its host, for one job. */
export interface FileHost {
  db: Database;
  disk: Disk;
  signal?: AbortSignal;
}
