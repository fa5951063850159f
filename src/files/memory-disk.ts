import { ByteBuffer } from './byte-buffer';
import type { Disk, FileWriter } from './disk';

/** The part of a disk that needs no database. */
export type PlainDisk = Pick<Disk, 'create' | 'remove' | 'gzip'>;

function create(name: string): Promise<FileWriter> {
  const content = new ByteBuffer();
  return Promise.resolve({
    write: (bytes) => content.add(bytes),
    close() {
      const bytes = content.lend();
      return Promise.resolve({
        name,
        size: bytes.length,
        identity: crypto.randomUUID(),
        read: (offset, length) => Promise.resolve(bytes.slice(offset, offset + length)),
        sqlPath: () => Promise.reject(new Error(`${name} is in memory, where the database cannot read it`)),
      });
    },
  });
}

/** For many small files, each of which would cost a browser several trips to another process. */
export const inMemory = (disk: PlainDisk): PlainDisk => ({
  create,
  remove: () => Promise.resolve(),
  gzip: () => disk.gzip(),
});
