import { writeCsv } from './delimited/write';
import type { FileHost, StoredFile } from './disk';
import type { OutputTable, WriteOptions } from './table';

/** Writes all of a table's rows, in order, to a new file on the host's disk. */
export async function writeTable(
  table: OutputTable,
  name: string,
  options: WriteOptions,
  host: FileHost,
): Promise<StoredFile> {
  if (options.format === 'xlsx') return (await import('./xlsx/write')).writeXlsx(table, name, host);
  if (options.format === 'parquet') return (await import('./parquet/write')).writeParquet(table, name, host);
  return writeCsv(table, name, options, host);
}
