import type { ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { ByteBuffer } from '../byte-buffer';
import { chunksIn, chunksOf, streamOf, writeFile } from '../chunks';
import type { FileWriter } from '../disk';
import type { PlainDisk } from '../memory-disk';

export interface PackingHost {
  disk: PlainDisk;
  signal?: AbortSignal;
}

/** What gzip has around the deflated bytes. The trailer holds their CRC-32 and their size before packing. */
const [HEADER_BYTES, TRAILER_BYTES] = [10, 8];
const DEFLATE = 8;

async function gzip(chunks: AsyncIterable<Uint8Array>, file: FileWriter, { disk }: PackingHost): Promise<void> {
  const { readable, writable } = disk.gzip();
  const [writer, copy] = [writable.getWriter(), new ByteBuffer()];
  const feed = async (): Promise<void> => {
    // A chunk is packed while the next is being made.
    let packing = Promise.resolve();
    for await (const chunk of chunks) {
      await packing;
      copy.add(chunk);
      (packing = writer.write(copy.lend())).catch(() => undefined);
    }
    await writer.close();
  };
  const fed = feed().catch((error: unknown) => writer.abort(error));
  try {
    for await (const packed of chunksIn(readable)) file.write(packed);
  } finally {
    await fed;
  }
}

/**
 * Adds a large part, whose chunks each last only until the next is asked for. The library's own packing would copy
 * them all to new memory, and has one level only.
 */
export async function addPacked(
  zip: ZipWriter<unknown>,
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  host: PackingHost,
): Promise<void> {
  const file = await writeFile(host.disk, path, (writer) => gzip(chunks, writer, host));
  try {
    const [, , , flags] = await file.read(0, HEADER_BYTES);
    if (flags !== 0) throw new Error('the gzip header has optional fields');
    const end = file.size - TRAILER_BYTES;
    const trailer = new DataView((await file.read(end, TRAILER_BYTES)).slice().buffer);
    await zip.add(path, streamOf(chunksOf(file, host, HEADER_BYTES, end)), {
      passThrough: true,
      compressionMethod: DEFLATE,
      crc32: trailer.getUint32(0, true),
      uncompressedSize: trailer.getUint32(4, true),
    });
  } finally {
    await host.disk.remove(file);
  }
}
