import type { Bytes } from './byte-buffer';
import { chunksOf, joined } from './chunks';
import { writeCsv } from './delimited/write';
import type { FileHost } from './disk';
import type { OutputTable } from './table';

const [LF, QUOTE, COMMA] = [10, 34, 44];
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Rows as UTF-8, since a string for each cell costs more than all else that a writer does. NULL is an empty cell. */
export interface CellBatch {
  rows: number;
  width: number;
  bytes: Bytes;
  /** The cell `row * width + column` lies between that bound and the next. */
  bounds: Int32Array;
}

export const textAt = ({ bytes, bounds }: CellBatch, cell: number): string =>
  decoder.decode(bytes.subarray(bounds[cell], bounds[cell + 1]));

/** Fills a batch with the whole records of CSV that Sluice wrote, and says where they end. */
function split(csv: Bytes, batch: CellBatch): number {
  const { bytes, bounds, width } = batch;
  const { length } = csv;
  let cells = 0;
  let size = 0;
  let end = 0;
  batch.rows = 0;
  for (let at = 0; at < length; at++) {
    let byte = csv[at]!;
    if (byte === QUOTE) {
      while (++at < length && ((byte = csv[at]!) !== QUOTE || (++at < length && (byte = csv[at]!) === QUOTE)))
        bytes[size++] = byte;
    } else {
      while (byte > COMMA || (byte !== COMMA && byte !== LF)) {
        bytes[size++] = byte;
        if (++at === length) break;
        byte = csv[at]!;
      }
    }
    if (at === length) break;
    bounds[++cells] = size;
    if (byte !== LF) continue;
    if (cells !== ++batch.rows * width) throw new Error(`a written record does not have ${width} cells`);
    end = at + 1;
  }
  return end;
}

/**
 * A table's rows, from about `size` bytes at a time. A batch lasts until the next is asked for. They come by way of a
 * file, so that neither side holds them all.
 */
export async function* cellBatches(
  table: OutputTable,
  name: string,
  size: number,
  host: FileHost,
): AsyncGenerator<CellBatch, undefined> {
  const width = table.columns.length;
  const columns = table.columns.map(({ cell }) => ({ name: 'c', cell }));
  const file = await writeCsv({ ...table, columns }, name, { format: 'csv' }, host);
  try {
    let rest: Bytes = new Uint8Array();
    const batch: CellBatch = { rows: 0, width, bytes: rest, bounds: new Int32Array() };
    // The header has a letter and a separator for each column.
    for await (const chunk of chunksOf(file, { ...host, chunkBytes: size, keepsNoChunk: true }, 2 * width)) {
      const csv = joined(rest, chunk);
      if (csv.length >= batch.bytes.length)
        [batch.bytes, batch.bounds] = [new Uint8Array(2 * csv.length), new Int32Array(2 * csv.length)];
      rest = csv.slice(split(csv, batch));
      if (batch.rows > 0) yield batch;
    }
    if (rest.length > 0) throw new Error('the last written record has no end');
  } finally {
    await host.disk.remove(file);
  }
}
