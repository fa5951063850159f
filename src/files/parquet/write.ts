import { ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { writeFile } from '../chunks';
import { rowBatches } from '../delimited/write';
import type { FileHost, StoredFile } from '../disk';
import { columnNames } from '../header';
import { MB } from '../limits';
import type { OutputTable } from '../table';

/** About how many bytes make one row group. */
const GROUP_SIZE = 4 * MB;

/** Each cell as UTF-8, or null where it is empty. The library would call the encoder for each, which is slow. */
function encoded(cells: string[]): (Uint8Array | null)[] {
  const bytes = new TextEncoder().encode(cells.join(''));
  let at = 0;
  return cells.map((cell) => {
    const start = at;
    for (let units = cell.length; units > 0; units--) {
      const lead = bytes[at++]!;
      if (lead < 0x80) continue;
      at += lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
      // Four bytes stand for a surrogate pair.
      if (lead >= 0xf0) units--;
    }
    return cell ? bytes.subarray(start, at) : null;
  });
}

/** Every column is text, and an empty cell is NULL. */
export function writeParquet(table: OutputTable, name: string, host: FileHost): Promise<StoredFile> {
  const given = table.columns.map((column) => column.name);
  // A schema cannot hold one name twice.
  const names = new Set(given).size === given.length ? given : columnNames(given, given.length);
  const columnData = names.map((column) => ({
    name: column,
    type: 'STRING' as const,
    data: [] as (Uint8Array | null)[],
  }));

  return writeFile(host.disk, name, async (file) => {
    const writer = new ByteWriter();
    // Bounds of text columns help a reader little, and take a tenth of the time.
    const parquet = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData }), statistics: false });
    const drain = (): void => {
      file.write(new Uint8Array(writer.buffer, 0, writer.index));
      writer.index = 0;
    };
    let size = 0;
    const writeGroup = async (): Promise<void> => {
      await parquet.write({ columnData, rowGroupSize: columnData[0]?.data.length });
      for (const column of columnData) column.data = [];
      size = 0;
      drain();
    };
    for await (const rows of rowBatches(table, name, host)) {
      for (const [index, { data }] of columnData.entries()) {
        for (const cell of encoded(rows.map((cells) => cells[index]!))) {
          data.push(cell);
          size += (cell?.length ?? 0) + 1;
        }
      }
      if (size >= GROUP_SIZE) await writeGroup();
    }
    if (size > 0) await writeGroup();
    await parquet.finish();
    drain();
  });
}
