import type { Database } from '../database/database';
import { SluiceError } from '../errors/sluice-error';

/** A file that both JavaScript and the database can read. */
export interface StoredFile {
  /** The name that the user knows it by. */
  readonly name: string;
  readonly size: number;
  /** Equal for two files only if their bytes are, so that a loaded table can be used again. */
  readonly identity: string;
  /** Fewer bytes than `length` only at the file's end. A host may put them in `room`, if they fit. */
  read(offset: number, length: number, room?: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>>;
  /** The path for `read_csv`. */
  sqlPath(): Promise<string>;
}

export const changedFile = (name: string): SluiceError =>
  new SluiceError({
    cause: `${name} was changed or moved while Sluice was using it.`,
    remedy: 'Give Sluice the file again.',
  });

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
  gzip(): TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>;
  gunzip(packed: AsyncGenerator<Uint8Array<ArrayBuffer>>): AsyncIterable<Uint8Array<ArrayBuffer>>;
}

/** What reading and writing tables needs of its host, for one job. */
export interface FileHost {
  db: Database;
  disk: Disk;
  signal?: AbortSignal;
}
