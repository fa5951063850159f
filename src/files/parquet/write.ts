import { ByteWriter, ParquetWriter, schemaFromColumnData } from 'hyparquet-writer';
import { writeFile } from '../chunks';
import { rowBatches } from '../delimited/write';
import type { FileHost, StoredFile } from '../disk';
import { columnNames } from '../header';
import type { OutputTable } from '../table';

/** The database's batches of about 2 MB that make one row group. */
const BATCHES_IN_GROUP = 4;

/** Every column is text, and an empty cell is NULL. */
export function writeParquet(table: OutputTable, name: string, host: FileHost): Promise<StoredFile> {
  const given = table.columns.map((column) => column.name);
  // A schema cannot hold one name twice.
  const names = new Set(given).size === given.length ? given : columnNames(given, given.length);
  const columnsOf = (rows: string[][]): { name: string; type: 'STRING'; data: (string | null)[] }[] =>
    names.map((column, index) => ({ name: column, type: 'STRING', data: rows.map((cells) => cells[index] || null) }));

  return writeFile(host.disk, name, async (file) => {
    const writer = new ByteWriter();
    const parquet = new ParquetWriter({ writer, schema: schemaFromColumnData({ columnData: columnsOf([]) }) });
    const drain = (): void => {
      file.write(new Uint8Array(writer.buffer, 0, writer.index));
      writer.index = 0;
    };
    const pending: string[][][] = [];
    const writeGroup = async (): Promise<void> => {
      const rows = pending.splice(0).flat();
      await parquet.write({ columnData: columnsOf(rows), rowGroupSize: rows.length });
      drain();
    };
    for await (const rows of rowBatches(table, name, host)) {
      if (pending.push(rows) === BATCHES_IN_GROUP) await writeGroup();
    }
    if (pending.length > 0) await writeGroup();
    await parquet.finish();
    drain();
  });
}
