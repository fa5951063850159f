import { ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';
import { type CellBatch, cellBatches } from '../cell-batches';
import { writeFile } from '../chunks';
import type { FileHost, StoredFile } from '../disk';
import { columnNames } from '../header';
import { MB } from '../limits';
import type { OutputTable } from '../table';
import { type EncodedColumn, encodedColumns } from './column';

type PageHeader = Parameters<typeof writePageHeader>[1];
type RowGroup = ParquetWriter['row_groups'][number];
type ColumnChunk = RowGroup['columns'][number];

/** About how many bytes make one row group. */
const GROUP_SIZE = 4 * MB;

function indexBytes(indexes: Int32Array, count: number): Uint8Array {
  const writer = new ByteWriter();
  const bits = Math.max(1, 32 - Math.clz32(count - 1));
  writer.appendUint8(bits);
  writeRleBitPackedHybrid(writer, indexes, bits);
  return writer.getBytes();
}

/** The library's own column writer wants an object for each cell, which makes it five times as slow. */
function writeColumn(writer: ByteWriter, name: string, { levels, count, plain, indexes }: EncodedColumn): ColumnChunk {
  const start = writer.offset;
  let saved = 0;
  const writePage = (
    header: Partial<PageHeader> & Pick<PageHeader, 'type'>,
    values: Uint8Array,
    before: Uint8Array = new Uint8Array(),
  ): bigint => {
    const [offset, packed] = [writer.offset, snappyCompress(values)];
    writePageHeader(writer, {
      ...header,
      uncompressed_page_size: before.length + values.length,
      compressed_page_size: before.length + packed.length,
    });
    writer.appendBytes(before);
    writer.appendBytes(packed);
    saved += values.length - packed.length;
    return BigInt(offset);
  };

  const dictionaryOffset =
    indexes &&
    writePage({ type: 'DICTIONARY_PAGE', dictionary_page_header: { num_values: count, encoding: 'PLAIN' } }, plain);
  const levelWriter = new ByteWriter();
  const encoding = indexes ? 'RLE_DICTIONARY' : 'PLAIN';
  const data_page_header_v2 = {
    num_values: levels.length,
    num_nulls: levels.length - (indexes?.length ?? count),
    num_rows: levels.length,
    encoding,
    definition_levels_byte_length: writeRleBitPackedHybrid(levelWriter, levels, 1),
    repetition_levels_byte_length: 0,
    is_compressed: true,
  } as const;
  const values = indexes ? indexBytes(indexes, count) : plain;
  const dataOffset = writePage({ type: 'DATA_PAGE_V2', data_page_header_v2 }, values, levelWriter.getBytes());
  return {
    file_offset: BigInt(start),
    meta_data: {
      type: 'BYTE_ARRAY',
      encodings: indexes ? ['PLAIN', encoding] : [encoding],
      path_in_schema: [name],
      codec: 'SNAPPY',
      num_values: BigInt(levels.length),
      total_compressed_size: BigInt(writer.offset - start),
      total_uncompressed_size: BigInt(writer.offset - start + saved),
      data_page_offset: dataOffset,
      dictionary_page_offset: dictionaryOffset,
    },
  };
}

function writeGroup(writer: ByteWriter, names: readonly string[], batch: CellBatch): RowGroup {
  const columns = Array.from(encodedColumns(batch), (column, index) => writeColumn(writer, names[index]!, column));
  const total_byte_size = columns.reduce((sum, { meta_data }) => sum + meta_data!.total_uncompressed_size, 0n);
  return { columns, total_byte_size, num_rows: BigInt(batch.rows) };
}

/** Every column is text, and an empty cell is NULL. */
export function writeParquet(table: OutputTable, name: string, host: FileHost): Promise<StoredFile> {
  const given = table.columns.map((column) => column.name);
  // A schema cannot hold one name twice.
  const names = new Set(given).size === given.length ? given : columnNames(given, given.length);
  const columnData = names.map((column) => ({ name: column, type: 'STRING' as const, data: [] }));

  return writeFile(host.disk, name, async (file) => {
    const writer = new ByteWriter();
    const parquet = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }) });
    const drain = (): void => {
      file.write(writer.getBytes());
      writer.index = 0;
    };
    for await (const batch of cellBatches(table, name, GROUP_SIZE, host)) {
      parquet.row_groups.push(writeGroup(writer, names, batch));
      parquet.num_rows += BigInt(batch.rows);
      drain();
    }
    await parquet.finish();
    drain();
  });
}
