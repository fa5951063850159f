import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, type Stats, writeFileSync } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { gunzip, gzip } from './compression.node';
import { changedFile, type Disk, type FileWriter, type StoredFile } from './disk';

const identityOf = (path: string, { ino, size, mtimeMs }: Stats): string => `${path} ${ino} ${size} ${mtimeMs}`;

export class LocalFile implements StoredFile {
  private constructor(
    readonly path: string,
    readonly name: string,
    readonly size: number,
    readonly identity: string,
  ) {}

  static async open(path: string, name = basename(path)): Promise<LocalFile> {
    const found = await stat(path);
    return new LocalFile(resolve(path), name, found.size, identityOf(resolve(path), found));
  }

  async read(offset: number, length: number, room?: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>> {
    const handle = await open(this.path);
    try {
      const wanted = Math.max(0, Math.min(length, this.size - offset));
      const bytes = new Uint8Array(room && room.byteLength >= wanted ? room : new ArrayBuffer(wanted));
      const { bytesRead } = await handle.read(bytes, 0, wanted, offset);
      if (identityOf(this.path, await handle.stat()) !== this.identity) throw changedFile(this.name);
      return bytes.subarray(0, bytesRead);
    } finally {
      await handle.close();
    }
  }

  /** DuckDB reads a path as a pattern, in which brackets make a character plain. */
  sqlPath(): Promise<string> {
    return Promise.resolve(this.path.replaceAll(/[*?[]/g, '[$&]'));
  }
}

/** Files in a folder that exists, and that the caller removes. */
export class LocalDisk implements Disk {
  readonly isUtf8 = isUtf8;
  readonly gzip = gzip;
  readonly gunzip = gunzip;

  constructor(private readonly folder: string) {}

  create(name: string): Promise<FileWriter> {
    const path = this.#newPath();
    const descriptor = openSync(path, 'w');
    return Promise.resolve({
      write: (bytes) => writeFileSync(descriptor, bytes),
      close() {
        closeSync(descriptor);
        return LocalFile.open(path, name);
      },
    });
  }

  async capture(name: string, copy: (sqlPath: string) => Promise<void>): Promise<StoredFile> {
    const path = this.#newPath();
    await copy(path).catch(async (error: unknown) => {
      await rm(path, { force: true });
      throw error;
    });
    return LocalFile.open(path, name);
  }

  remove(file: StoredFile): Promise<void> {
    return rm(pathOf(file), { force: true });
  }

  #newPath(): string {
    return join(resolve(this.folder), randomUUID());
  }
}

export function pathOf(file: StoredFile): string {
  if (!(file instanceof LocalFile)) throw new Error(`${file.name} is not on the local disk`);
  return file.path;
}
