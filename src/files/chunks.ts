import type { FileHost, StoredFile } from './disk';
import { MB } from './limits';

/** One reading of a file. */
export interface Job extends Omit<FileHost, 'db'> {
  onProgress?: (fraction: number) => void;
  /** How much is read at a time. */
  chunkBytes?: number;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export function joined(first: Bytes, second: Bytes): Bytes {
  if (first.length === 0) return second;
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** Lets a cancel arrive, and obeys it. */
export async function pause({ signal }: Job): Promise<void> {
  if (signal) await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}

export async function* chunksOf(file: StoredFile, job: Job, from = 0, to = file.size): AsyncGenerator<Bytes> {
  const size = job.chunkBytes ?? 2 * MB;
  for (let offset = from; offset < to; offset += size) {
    await pause(job);
    yield await file.read(offset, Math.min(size, to - offset));
    job.onProgress?.(Math.min(offset + size, to) / file.size);
  }
}
