import { pipeline } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import type { Bytes } from './byte-buffer';
import { MB } from './limits';

/** The standard `DecompressionStream` goes to another thread and back for every 16 kB. */
export const gunzip = (packed: AsyncIterable<Bytes>): AsyncIterable<Bytes> =>
  // An error reaches the reader through the stream itself.
  pipeline(packed, createGunzip({ chunkSize: MB / 8 }), () => undefined);

/** Like `CompressionStream`, at a level that is twice as fast and leaves a file a sixth larger. */
export function gzip(): TransformStream<Bytes, Bytes> {
  const zlib = createGzip({ level: 1, chunkSize: MB });
  return new TransformStream({
    start(controller) {
      zlib.on('error', (error) => controller.error(error));
      zlib.on('data', (packed: Bytes) => {
        try {
          controller.enqueue(packed);
        } catch {
          // The reader has cancelled.
        }
      });
    },
    transform: (chunk) => new Promise((done) => void zlib.write(chunk, () => done())),
    flush: () => new Promise((done) => void zlib.end().on('end', done)),
  });
}
