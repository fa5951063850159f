import { chunksOf, type Reading, writeFile } from './chunks';
import type { StoredFile } from './disk';
import { asDamaged, checkUnpackedSize } from './limits';

export async function isGzip(file: StoredFile): Promise<boolean> {
  return (await file.read(0, 2)).join() === [0x1f, 0x8b].join();
}

/** A scratch file with the unpacked bytes, under the same name. It stops once it has `enough`. */
export function gunzip(file: StoredFile, job: Reading, enough = Infinity): Promise<StoredFile> {
  return writeFile(job.disk, file.name, async (writer) => {
    let size = 0;
    for await (const bytes of unpacked(file, job)) {
      checkUnpackedSize(file.name, (size += bytes.length));
      writer.write(bytes);
      if (size >= enough) return;
    }
  });
}

async function* unpacked(file: StoredFile, job: Reading): AsyncGenerator<Uint8Array> {
  try {
    // Small chunks, since each may swell a thousandfold.
    const packed = chunksOf(file, { ...job, chunkBytes: 128 * 1024 });
    yield* job.disk.gunzip(packed);
  } catch (error) {
    throw asDamaged(error, file.name, 'a gzip file', job.signal);
  }
}
