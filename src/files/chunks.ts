import type { Bytes } from './byte-buffer';
import type { Disk, FileHost, FileWriter, StoredFile } from './disk';
import { type CellLimit, MB } from './limits';

/** One reading of a file. */
export interface Reading extends Omit<FileHost, 'db'> {
  onProgress?: (fraction: number) => void;
  /** How much is read at a time. */
  chunkBytes?: number;
  limit?: CellLimit;
  /** Is told how many cells have been read so far. */
  onCells?: (cells: number) => void;
  /** The reader is done with each chunk when it asks for the next, so their memory can be used again. */
  keepsNoChunk?: boolean;
}

export function joined(first: Bytes, second: Bytes): Bytes {
  if (first.length === 0) return second;
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** In milliseconds. A pause itself takes one at least. */
const BETWEEN_PAUSES = 40;
let lastPause = 0;

/** Lets a cancel arrive, and obeys it. */
export async function pause({ signal }: Reading): Promise<void> {
  if (signal && performance.now() - lastPause > BETWEEN_PAUSES) {
    await new Promise((resolve) => setTimeout(resolve));
    lastPause = performance.now();
  }
  signal?.throwIfAborted();
}

/** The pieces of a file that lie between `bounds`. Each is read while the one before it is in use. */
export async function* piecesOf(
  file: StoredFile,
  bounds: readonly number[],
  job: Omit<Reading, 'disk'>,
): AsyncGenerator<Bytes> {
  const read = (index: number, room?: ArrayBuffer): Promise<Bytes> | undefined => {
    const [from = 0, to] = bounds.slice(index, index + 2);
    const reading = to === undefined ? undefined : file.read(from, to - from, room);
    // The reader may stop before it gets to this piece.
    reading?.catch(() => undefined);
    return reading;
  };
  let room: ArrayBuffer | undefined;
  for (let [index, next] = [1, read(0)]; next; index++) {
    const bytes = await next;
    job.signal?.throwIfAborted();
    next = read(index, room);
    yield bytes;
    if (job.keepsNoChunk) room = bytes.buffer;
    job.onProgress?.(bounds[index]! / file.size);
  }
}

export function chunksOf(
  file: StoredFile,
  job: Omit<Reading, 'disk'>,
  from = 0,
  to = file.size,
): AsyncGenerator<Bytes> {
  const size = job.chunkBytes ?? 2 * MB;
  const starts = Array.from({ length: Math.ceil((to - from) / size) }, (_, i) => from + i * size);
  return piecesOf(file, [...starts, to], job);
}

/** A new file with what `fill` writes. If that fails, nothing is left behind. */
export async function writeFile(
  disk: Pick<Disk, 'create' | 'remove'>,
  name: string,
  fill: (writer: FileWriter) => Promise<void>,
): Promise<StoredFile> {
  const writer = await disk.create(name);
  try {
    await fill(writer);
  } catch (error) {
    await disk.remove(await writer.close());
    throw error;
  }
  return writer.close();
}

/** Cancelling the stream ends the generator. */
export function streamOf<Chunk>(chunks: AsyncGenerator<Chunk>): ReadableStream<Chunk> {
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: () => chunks.return(undefined).then(() => undefined),
  });
}

/** Safari cannot loop over a stream itself. */
export async function* chunksIn<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
