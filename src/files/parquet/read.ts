import { type AsyncBuffer, parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { type Job, pause } from '../chunks';
import type { StoredFile } from '../disk';
import type { Grid, GridRecord } from '../grid';
import { asDamaged, checkUnpackedSize, checkWidth, MB } from '../limits';
import type { TypedNumbers } from '../typed-numbers';
import { checkPages } from './pages';
import { cellOf, hasDecimals, PARSERS, unconverted } from './values';

const BATCH_ROWS = 10_000;
/** A row group is unpacked in memory, all at once. */
const MAX_GROUP_BYTES = 1024 * MB;
const CELL_BYTES = 4;

/** The browser's database has no Parquet reader, so both hosts use this one. */
export function openParquet(file: StoredFile, numbers: TypedNumbers, job: Job): Grid {
  const grid: Grid = { layout: { format: 'parquet' }, names: [], numbers, batches: batches() };
  const buffer: AsyncBuffer = {
    byteLength: file.size,
    slice: async (start, end = file.size) => (await file.read(start, end - start)).slice().buffer,
  };

  async function* batches(): AsyncGenerator<GridRecord[]> {
    try {
      const stored = await parquetMetadataAsync(buffer);
      const columns = parquetSchema(stored).children;
      checkWidth(file.name, columns.length);
      grid.names = columns.map(({ element }) => element.name);
      const writers = columns.map((column, index) =>
        hasDecimals(column)
          ? (value: unknown): string => numbers.cell(cellOf(value, column), index)
          : (value: unknown): string => cellOf(value, column),
      );
      const metadata = { ...stored, schema: stored.schema.map(unconverted) };
      const options = { file: buffer, metadata, compressors, parsers: PARSERS, utf8: false };
      let rowStart = 0;
      for (const group of metadata.row_groups) {
        // A few bytes can stand for any number of equal cells.
        const leastBytes = Number(group.num_rows) * columns.length * CELL_BYTES;
        checkUnpackedSize(file.name, Math.max(Number(group.total_byte_size), leastBytes), MAX_GROUP_BYTES);
        await checkPages(buffer, group);
        const rowEnd = rowStart + Number(group.num_rows);
        let rows: unknown[][] = [];
        await parquetRead({ ...options, rowStart, rowEnd, onComplete: (read: unknown[][]) => (rows = read) });
        for (let at = 0; at < rows.length; at += BATCH_ROWS) {
          await pause(job);
          const batch = rows.slice(at, at + BATCH_ROWS);
          yield batch.map((values) => ({ cells: writers.map((write, index) => write(values[index])) }));
          job.onProgress?.((rowStart + at + batch.length) / Number(metadata.num_rows));
        }
        rowStart = rowEnd;
      }
    } catch (error) {
      throw asDamaged(error, file.name, 'a Parquet file', job.signal);
    }
  }
  return grid;
}
