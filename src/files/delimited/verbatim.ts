import { oneRow } from '../../database/database';
import { type Sql, sql } from '../../database/sql';
import { joined, piecesOf, writeFile } from '../chunks';
import type { FileHost, StoredFile } from '../disk';
import { MB } from '../limits';

const LF = 10;
const BATCH_BYTES = 4 * MB;

/** Where each record of a file lies. It grows by doubling. */
export class RecordSizes {
  #sizes = new Uint32Array(1024);
  count = 0;

  /** With its line end. */
  add(size: number): void {
    if (this.count === this.#sizes.length) {
      const larger = new Uint32Array(this.count * 2);
      larger.set(this.#sizes);
      this.#sizes = larger;
    }
    this.#sizes[this.count++] = size;
  }

  get all(): Uint32Array {
    return this.#sizes.subarray(0, this.count);
  }
}

/** A UTF-8 file with commas, whose readable records are good CSV as they stand. A record's key is its place. */
export interface VerbatimRecords {
  file: StoredFile;
  start: number;
  sizes: Uint32Array;
  /** That of every readable record, except perhaps the file's last. */
  lineEnd: string;
}

/** A bit for each record, the highest of each byte first. */
async function keptBits(keys: Sql, records: number, { db }: FileHost): Promise<string> {
  const last = Math.ceil((records + 1) / 8) * 8 - 1;
  const bits = sql`to_base64(bitstring_agg(k::BIGINT, 0::BIGINT, ${last}::BIGINT)::BLOB)`;
  return atob((await oneRow<{ bits: string | null }>(db, sql`SELECT ${bits} AS bits FROM (${keys})`)).bits ?? '');
}

/** Moves the kept records of a batch to its front, each ending in a line feed, and says where they end. */
function squeeze(bytes: Uint8Array, sizes: Uint32Array, isKept: (index: number) => boolean, surplus: number): number {
  let [from, runStart, to] = [0, 0, 0];
  const endRun = (end: number): void => {
    if (to !== runStart) bytes.copyWithin(to, runStart, end);
    to += end - runStart;
  };
  for (let index = 0; index < sizes.length; index++) {
    const next = from + sizes[index]!;
    const keeps = isKept(index);
    if (!keeps || surplus > 0) {
      endRun(keeps ? next - surplus : from);
      runStart = next;
    }
    if (keeps) bytes[surplus > 0 ? to - 1 : next - 1] = LF;
    from = next;
  }
  endRun(from);
  return to;
}

/** Writes the records whose keys `keys` has as the bytes they are, which is several times faster than the database. */
export async function writeVerbatim(
  records: VerbatimRecords,
  keys: Sql,
  header: Uint8Array,
  name: string,
  host: FileHost,
): Promise<StoredFile> {
  const { file, sizes, lineEnd } = records;
  const bits = await keptBits(keys, sizes.length, host);
  // Of each batch, and then of the end: the first record, and its offset.
  const [firsts, offsets] = [[0], [records.start]];
  for (let [index, offset] = [0, records.start]; index < sizes.length;) {
    for (const full = offset + BATCH_BYTES; index < sizes.length && offset < full;) offset += sizes[index++]!;
    firsts.push(index);
    offsets.push(offset);
  }
  return writeFile(host.disk, name, async (writer) => {
    writer.write(header);
    let batch = 0;
    for await (const found of piecesOf(file, offsets, { ...host, keepsNoChunk: true })) {
      const first = firsts[batch++]!;
      // The last record's size counts a line end, even where the file has none.
      const bytes = offsets[batch]! > file.size ? joined(found, new Uint8Array(lineEnd.length)) : found;
      const isKept = (index: number): boolean =>
        ((bits.charCodeAt((first + index) >> 3) << ((first + index) & 7)) & 128) !== 0;
      writer.write(bytes.subarray(0, squeeze(bytes, sizes.subarray(first, firsts[batch]), isKept, lineEnd.length - 1)));
    }
  });
}
