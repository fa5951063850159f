import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import type { Bytes } from '../byte-buffer';
import { chunksIn } from '../chunks';
import type { Disk } from '../disk';

const DEFLATE = 8;
const GZIP_HEADER = [0x1f, 0x8b, DEFLATE, 0, 0, 0, 0, 0, 0, 0xff];
const READ_AHEAD = { highWaterMark: 8 };

async function* dataOf(entry: FileEntry, options: Parameters<FileEntry['getData']>[1]): AsyncGenerator<Bytes> {
  const { readable, writable } = new TransformStream<Bytes, Bytes>({}, READ_AHEAD, READ_AHEAD);
  const read = entry.getData(writable, options);
  read.catch((error: unknown) => writable.abort(error)).catch(() => undefined);
  yield* chunksIn(readable);
  await read;
}

/** The deflated bytes as a gzip file, whose reader checks them against its last two numbers. */
async function* asGzip(entry: FileEntry): AsyncGenerator<Bytes> {
  yield Uint8Array.from(GZIP_HEADER);
  yield* dataOf(entry, { passThrough: true });
  const trailer = new DataView(new ArrayBuffer(8));
  trailer.setUint32(0, entry.crc32 ?? 0, true);
  trailer.setUint32(4, entry.uncompressedSize, true);
  yield new Uint8Array(trailer.buffer);
}

/** A zip entry's content, and no more than it declares. The host inflates in larger pieces than the library, which is quicker. */
export async function* unpacked(entry: FileEntry, disk: Pick<Disk, 'gunzip'>): AsyncGenerator<Bytes> {
  const isDeflated = entry.compressionMethod === DEFLATE && !entry.encrypted;
  let size = 0;
  for await (const bytes of isDeflated ? disk.gunzip(asGzip(entry)) : dataOf(entry, { checkSignature: true })) {
    if ((size += bytes.length) > entry.uncompressedSize) throw new Error(`${entry.filename} is larger than it says`);
    yield bytes;
  }
}
