import type { StoredFile } from './disk';
import { MB } from './limits';

const CHUNK = 16 * MB;
const [SMALL, SAMPLES, SAMPLE_BYTES] = [4 * MB, 16, MB / 16];

const sha = async (bytes: BufferSource): Promise<string> =>
  btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))));

/** A digest of digests, since the browser cannot hash a stream. */
async function digestAt(file: StoredFile, offsets: number[], length: number): Promise<string> {
  let parts = '';
  const room = new ArrayBuffer(Math.min(length, file.size));
  for (const offset of offsets) parts += await sha(await file.read(offset, length, room));
  return sha(new TextEncoder().encode(parts));
}

/** Equal for two files only if all their bytes are. */
export const digestOf = (file: StoredFile): Promise<string> =>
  digestAt(
    file,
    Array.from({ length: Math.ceil(file.size / CHUNK) }, (_, i) => i * CHUNK),
    CHUNK,
  );

/** As `digestOf` up to 4 MB. Of a larger file it takes the size, and a megabyte from all over. */
export async function sampleOf(file: StoredFile): Promise<string> {
  if (file.size <= SMALL) return digestOf(file);
  const offsets = Array.from({ length: SAMPLES }, (_, i) =>
    Math.round(((file.size - SAMPLE_BYTES) * i) / (SAMPLES - 1)),
  );
  return `${file.size} ${await digestAt(file, offsets, SAMPLE_BYTES)}`;
}

export const isSameFile = async (a: StoredFile, b: StoredFile): Promise<boolean> =>
  a.identity === b.identity || (a.size === b.size && (await digestOf(a)) === (await digestOf(b)));
