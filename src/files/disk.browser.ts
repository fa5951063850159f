import { type AsyncDuckDB, DuckDBDataProtocol } from '@duckdb/duckdb-wasm';
import type { Bytes } from './byte-buffer';
import { chunksIn, streamOf } from './chunks';
import { changedFile, type Disk, type FileWriter, type StoredFile } from './disk';

const LOCK = 'sluice-scratch-';

/** Chromium, Firefox and Safari all have `move` in the private file system, but TypeScript does not know it yet. */
type MovableHandle = FileSystemFileHandle & { move(folder: FileSystemDirectoryHandle, name: string): Promise<void> };

/** Where DuckDB-WASM keeps the files of its `opfs://` paths. */
async function scratchRoot(): Promise<FileSystemDirectoryHandle> {
  let folder = await navigator.storage.getDirectory();
  for (const name of ['duckdb', 'fs']) folder = await folder.getDirectoryHandle(name, { create: true });
  return folder;
}

async function removeAbandoned(): Promise<void> {
  const root = await scratchRoot();
  for await (const name of root.keys()) {
    await navigator.locks.request(
      LOCK + name,
      { ifAvailable: true },
      (lock) => lock && root.removeEntry(name, { recursive: true }),
    );
  }
}

/** Takes the name of a scratch folder for as long as this worker lives, and removes those of workers that are gone. */
export async function claimScratch(): Promise<string> {
  const name = crypto.randomUUID();
  await new Promise((held) => void navigator.locks.request(LOCK + name, () => new Promise(() => held(undefined))));
  // The next worker tries again.
  removeAbandoned().catch(() => undefined);
  return name;
}

/** Each read is a trip to another process, so a file up to this size is read only once. */
const SMALL_FILE = 16_384;

export class BlobFile implements StoredFile {
  #path?: Promise<string>;
  #whole?: Promise<ArrayBuffer>;

  constructor(
    readonly blob: Blob,
    readonly name: string,
    readonly identity: string,
    private readonly duckdb: Promise<AsyncDuckDB>,
  ) {}

  get size(): number {
    return this.blob.size;
  }

  async read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const read =
      length > 0 && this.size <= SMALL_FILE
        ? (this.#whole ??= this.blob.arrayBuffer()).then((whole) => whole.slice(offset, offset + length))
        : this.blob.slice(offset, offset + length).arrayBuffer();
    // A private window keeps only a reference to the user's file.
    return new Uint8Array(await read.catch(() => Promise.reject<ArrayBuffer>(changedFile(this.name))));
  }

  /** A name of our own, since DuckDB reads meanings into `*`, `.gz` and `k=v/`, and also opens the names that start with it. */
  sqlPath(): Promise<string> {
    this.#path ??= this.duckdb.then(async (duckdb) => {
      const path = `file-${this.identity}-end`;
      await duckdb.registerFileHandle(path, this.blob, DuckDBDataProtocol.BROWSER_FILEREADER, true);
      return path;
    });
    return this.#path;
  }

  async unregister(): Promise<void> {
    if (this.#path) await (await this.duckdb).dropFile(await this.#path);
  }
}

/** Scratch files in the browser's private file system. Only a worker can use it. */
export class BrowserDisk implements Disk {
  readonly #strict = new TextDecoder('utf-8', { fatal: true });

  constructor(
    private readonly scratch: string,
    private readonly duckdb: Promise<AsyncDuckDB>,
  ) {}

  /** `identity` has only letters, digits, hyphens and underscores. */
  open(blob: Blob, name: string, identity: string): BlobFile {
    return new BlobFile(blob, name, identity, this.duckdb);
  }

  async create(name: string): Promise<FileWriter> {
    const id = crypto.randomUUID();
    const access = await (await (await this.#folder()).getFileHandle(id, { create: true })).createSyncAccessHandle();
    return {
      write(bytes) {
        // A write that is cut short has met the quota. A private window of Chromium then gives a huge count.
        if (access.write(bytes) !== bytes.length) throw new DOMException('The disk is full.', 'QuotaExceededError');
      },
      close: () => {
        access.close();
        return this.#finished(id, name);
      },
    };
  }

  async capture(name: string, copy: (sqlPath: string) => Promise<void>): Promise<StoredFile> {
    const id = crypto.randomUUID();
    const path = `opfs://${this.scratch}/${id}`;
    const letGo = async (): Promise<unknown> => (await this.duckdb).dropFile(path);
    await this.#folder();
    try {
      await copy(path);
    } catch (error) {
      await letGo()
        .then(async () => (await this.#folder()).removeEntry(id))
        .catch(() => undefined);
      throw error;
    }
    await letGo();
    return this.#finished(id, name);
  }

  async remove(file: StoredFile): Promise<void> {
    await (file as BlobFile).unregister();
    await (await this.#folder()).removeEntry(file.identity);
  }

  /** Moves a file out of the scratch folder, for good. */
  async moveOut(file: StoredFile, folder: FileSystemDirectoryHandle, name: string): Promise<void> {
    await ((await (await this.#folder()).getFileHandle(file.identity)) as MovableHandle).move(folder, name);
  }

  gzip(): TransformStream<Bytes, Bytes> {
    return new CompressionStream('gzip');
  }

  gunzip(packed: AsyncGenerator<Bytes>): AsyncIterable<Bytes> {
    return chunksIn(streamOf(packed).pipeThrough(new DecompressionStream('gzip')));
  }

  isUtf8(bytes: Uint8Array): boolean {
    try {
      this.#strict.decode(bytes);
      return true;
    } catch {
      return false;
    }
  }

  /** Made on first use, so that a full disk keeps nothing else from working. */
  async #folder(): Promise<FileSystemDirectoryHandle> {
    return (await scratchRoot()).getDirectoryHandle(this.scratch, { create: true });
  }

  async #finished(id: string, name: string): Promise<StoredFile> {
    return this.open(await (await (await this.#folder()).getFileHandle(id)).getFile(), name, id);
  }
}

export const blobOf = (file: StoredFile): Blob => (file as BlobFile).blob;
