// A table's CSV, as far as the browser has room for it.
import type { Csv } from '../../connectors/link';

const [QUOTE, LINE_END] = [34, 10];

export interface Gathered {
  blob: Blob;
  /** There is more. */
  isPartial: boolean;
}

/** The whole records at the start of a CSV. */
function wholeRecords(bytes: Uint8Array<ArrayBuffer>): Blob {
  let [end, isQuoted] = [0, false];
  for (const [at, byte] of bytes.entries()) {
    if (byte === QUOTE) isQuoted = !isQuoted;
    else if (byte === LINE_END && !isQuoted) end = at + 1;
  }
  return new Blob([bytes.subarray(0, end)]);
}

/** All of a CSV that has at most `most` bytes. Of a longer one it stops reading, and gives the records in its first `kept`. */
export async function gathered(csv: Csv, most: number, kept = most): Promise<Gathered> {
  const parts: Blob[] = [];
  let size = 0;
  for await (const bytes of csv) {
    parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    size += bytes.length;
    if (size > most) break;
  }
  const blob = new Blob(parts);
  if (size <= most) return { blob, isPartial: false };
  return { blob: wholeRecords(new Uint8Array(await blob.slice(0, kept).arrayBuffer())), isPartial: true };
}
