import { oneRow } from '../../database/database';
import { type Sql, sql } from '../../database/sql';
import { joined, piecesOf, writeFile } from '../chunks';
import type { FileHost, StoredFile } from '../disk';
import { MB } from '../limits';

const LF = 10;
/** A batch has this much to write, or to read, so that a copy of few rows is not held up by one of many beside it. */
const [BATCH_WRITTEN, BATCH_READ] = [2 * MB, 16 * MB];

/** Where each record of a file lies. It grows by doubling. */
export class RecordSizes {
  #sizes = new Int32Array(1024);
  count = 0;

  /** With its line end. */
  add(size: number, isRow: boolean): void {
    if (this.count === this.#sizes.length) {
      const larger = new Int32Array(this.count * 2);
      larger.set(this.#sizes);
      this.#sizes = larger;
    }
    this.#sizes[this.count++] = isRow ? size : -size;
  }

  get all(): Int32Array {
    return this.#sizes.subarray(0, this.count);
  }
}

/** A UTF-8 file with commas, whose readable records are good CSV as they stand. A record's key is its place. */
export interface VerbatimRecords {
  file: StoredFile;
  start: number;
  /** Below zero for a record that is empty or unreadable. */
  sizes: Int32Array;
  /** That of every readable record, except perhaps the file's last. */
  lineEnd: string;
}

/** A BIT string in whole bytes, with the bit of each `k` of `keys` set; NULL if there is none. */
export const bitsOf = (keys: Sql, keyLimit: number): Sql =>
  sql`(SELECT bitstring_agg(k::BIGINT, 0::BIGINT, ${keyLimit - (keyLimit % 8) + 7}::BIGINT) FROM (${keys}))`;

/** Some of a file's rows, unchanged. */
export interface Verbatim extends VerbatimRecords {
  /** From `bitsOf`. Without it, all rows are meant. */
  leftOut?: Sql;
}

async function bytesOf(bits: Sql, { db }: FileHost): Promise<Uint8Array> {
  const text = atob((await oneRow<{ bits: string }>(db, sql`SELECT to_base64((${bits})::BLOB) AS bits`)).bits);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

const isKept = (key: number, size: number, leftOut: Uint8Array): boolean =>
  size > 0 && ((leftOut[key >> 3]! << (key & 7)) & 128) === 0;

/** Of each batch, and then of the end: the first record, and its offset. */
function batchesOf({ sizes, start }: Verbatim, leftOut: Uint8Array): { firsts: number[]; offsets: number[] } {
  const [firsts, offsets] = [[0], [start]];
  for (let key = 0; key < sizes.length;) {
    let [read, written] = [0, 0];
    for (; key < sizes.length && read < BATCH_READ && written < BATCH_WRITTEN; key++) {
      const size = sizes[key]!;
      read += Math.abs(size);
      if (isKept(key, size, leftOut)) written += size;
    }
    firsts.push(key);
    offsets.push(offsets.at(-1)! + read);
  }
  return { firsts, offsets };
}

/** Moves the kept records of a batch to its front, each ending in a line feed, and says where they end. */
function squeeze(
  bytes: Uint8Array,
  { sizes, lineEnd }: Verbatim,
  leftOut: Uint8Array,
  first: number,
  last: number,
): number {
  const surplus = lineEnd.length - 1;
  const needsLineFeed = lineEnd !== '\n' || last === sizes.length;
  let [from, runStart, to] = [0, 0, 0];
  const endRun = (end: number): void => {
    if (to !== runStart) bytes.copyWithin(to, runStart, end);
    to += end - runStart;
  };
  for (let key = first; key < last; key++) {
    const size = sizes[key]!;
    const next = from + Math.abs(size);
    if (!isKept(key, size, leftOut)) {
      if (runStart < from) endRun(from);
      runStart = next;
    } else if (needsLineFeed) {
      bytes[next - surplus - 1] = LF;
      if (surplus > 0) {
        endRun(next - surplus);
        runStart = next;
      }
    }
    from = next;
  }
  endRun(from);
  return to;
}

/** Writes the rows as the bytes they are, which is several times faster than the database. */
export async function writeVerbatim(
  rows: Verbatim,
  header: Uint8Array,
  name: string,
  host: FileHost,
): Promise<StoredFile> {
  const { file, sizes, lineEnd } = rows;
  const leftOut = rows.leftOut ? await bytesOf(rows.leftOut, host) : new Uint8Array(Math.ceil(sizes.length / 8));
  const { firsts, offsets } = batchesOf(rows, leftOut);
  return writeFile(host.disk, name, async (writer) => {
    writer.write(header);
    let batch = 0;
    for await (const found of piecesOf(file, offsets, { ...host, keepsNoChunk: true })) {
      const first = firsts[batch++]!;
      // The last record's size counts a line end, even where the file has none.
      const bytes = offsets[batch]! > file.size ? joined(found, new Uint8Array(lineEnd.length)) : found;
      writer.write(bytes.subarray(0, squeeze(bytes, rows, leftOut, first, firsts[batch]!)));
    }
  });
}
