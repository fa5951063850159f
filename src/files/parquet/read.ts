import {
  type AsyncBuffer,
  type DecodedArray,
  type FileMetaData,
  parquetMetadataAsync,
  type ParquetParsers,
  parquetRead,
  parquetSchema,
  type SchemaTree,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { type Reading, pause } from '../chunks';
import type { StoredFile } from '../disk';
import type { Grid } from '../grid';
import { asDamaged, checkUnpackedSize, checkWidth, MB } from '../limits';
import { type PooledCell, type PooledRows, TextPool } from '../text-pool';
import type { TypedNumbers } from '../typed-numbers';
import { checkPages } from './pages';
import { cellMakerOf, hasDecimals, isText, PARSERS, pooledParsers, unconverted } from './values';

/** The garbage collector clears a small batch away at no cost, and copies a large one about. */
const BATCH_CELLS = 10_000;
const BATCHES_PER_PAUSE = 30;
/** A row group is unpacked in memory, all at once. */
const MAX_GROUP_BYTES = 1024 * MB;
const CELL_BYTES = 4;

type CellMaker = (value: unknown) => PooledCell;

const leavesOf = ({ children }: SchemaTree): number => children.reduce((sum, child) => sum + leavesOf(child), 0) || 1;

/** The library knows a column by its name, which two may share, so each gets its place for a name. */
function numbered(stored: FileMetaData, columns: readonly SchemaTree[]): FileMetaData {
  const names = new Map(columns.map(({ element }, index) => [element, String(index)]));
  const owners = columns.flatMap((column, index) => Array<string>(leavesOf(column)).fill(String(index)));
  const schema = stored.schema.map((element) => ({
    ...unconverted(element),
    name: names.get(element) ?? element.name,
  }));
  const row_groups = stored.row_groups.map((group) => ({
    ...group,
    columns: group.columns.map(({ meta_data: chunk, ...rest }, leaf) => {
      if (chunk?.path_in_schema[0] !== columns[Number(owners[leaf])]?.element.name)
        throw new Error('a column is out of place');
      return { ...rest, meta_data: chunk && { ...chunk, path_in_schema: chunk.path_in_schema.with(0, owners[leaf]!) } };
    }),
  }));
  return { ...stored, schema, row_groups };
}

/** Hands out the values of a column's pages. */
class Cursor {
  readonly pages: DecodedArray[] = [];
  #at = 0;

  /** Puts the next values into these rows. */
  fill(rows: PooledCell[][], column: number, cellOf: CellMaker): void {
    for (let row = 0; row < rows.length;) {
      const page = this.pages[0];
      if (page === undefined) throw new Error('a column has too few values');
      let at = this.#at;
      while (row < rows.length && at < page.length) rows[row++]![column] = cellOf(page[at++]);
      this.#at = at < page.length ? at : 0;
      if (at === page.length) this.pages.shift();
    }
  }
}

/** The browser's database has no Parquet reader, so both hosts use this one. */
export function openParquet(file: StoredFile, numbers: TypedNumbers, job: Reading): Grid {
  const grid: Grid = { layout: { format: 'parquet' }, names: [], numbers, batches: batches() };
  const buffer: AsyncBuffer = {
    byteLength: file.size,
    slice: async (start, end = file.size) => (await file.read(start, end - start)).slice().buffer,
  };
  const pool = new TextPool();

  function makerOf(column: SchemaTree, index: number): CellMaker {
    if (isText(column)) return (value) => (value ?? '') as PooledCell;
    const cellOf = cellMakerOf(column);
    return hasDecimals(column) ? (value) => numbers.cell(cellOf(value), index) : cellOf;
  }

  async function cursorsOf(
    metadata: FileMetaData,
    columns: SchemaTree[],
    rowStart: number,
    rowEnd: number,
  ): Promise<Cursor[]> {
    const cursors = columns.map(() => new Cursor());
    const read = async (areTexts: boolean, parsers: Partial<ParquetParsers>): Promise<void> => {
      const names = columns.flatMap((column, index) => (isText(column) === areTexts ? String(index) : []));
      if (names.length === 0) return;
      await parquetRead({
        file: buffer,
        metadata,
        compressors,
        parsers,
        utf8: false,
        columns: names,
        rowStart,
        rowEnd,
        onChunk: ({ columnName, columnData }) => cursors[Number(columnName)]!.pages.push(columnData),
      });
    };
    pool.clear();
    await read(true, pooledParsers(pool));
    await read(false, PARSERS);
    return cursors;
  }

  async function* batches(): AsyncGenerator<PooledRows> {
    try {
      const stored = await parquetMetadataAsync(buffer);
      const columns = parquetSchema(stored).children;
      checkWidth(file.name, columns.length);
      grid.names = columns.map(({ element }) => element.name);
      const [metadata, makers] = [numbered(stored, columns), columns.map(makerOf)];
      const [batchRows, blank] = [Math.ceil(BATCH_CELLS / columns.length), columns.map((): PooledCell => '')];
      let [rowStart, batchCount] = [0, 0];
      for (const group of metadata.row_groups) {
        // A few bytes can stand for any number of equal cells.
        const leastBytes = Number(group.num_rows) * columns.length * CELL_BYTES;
        checkUnpackedSize(file.name, Math.max(Number(group.total_byte_size), leastBytes), MAX_GROUP_BYTES);
        await checkPages(buffer, group);
        const rowEnd = rowStart + Number(group.num_rows);
        const cursors = await cursorsOf(metadata, columns, rowStart, rowEnd);
        for (let row = rowStart; row < rowEnd && columns.length > 0; row += batchRows) {
          const rows = Array.from({ length: Math.min(batchRows, rowEnd - row) }, () => blank.slice());
          cursors.forEach((cursor, column) => cursor.fill(rows, column, makers[column]!));
          yield { pool, rows };
          if (batchCount++ % BATCHES_PER_PAUSE > 0) continue;
          job.onProgress?.((row + rows.length) / Number(metadata.num_rows));
          await pause(job);
        }
        rowStart = rowEnd;
      }
    } catch (error) {
      throw asDamaged(error, file.name, 'a Parquet file', job.signal);
    }
  }
  return grid;
}
