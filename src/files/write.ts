import { type Sql, sql } from '../database/sql';
import type { FileHost, StoredFile } from './disk';
import { guarded, guardedText } from './formulas';
import { csvCell } from './spool';
import type { OutputTable, WriteOptions } from './table';

async function writeCsv(table: OutputTable, name: string, options: WriteOptions, host: FileHost): Promise<StoredFile> {
  const { forSpreadsheet = false, delimiter = ',' } = options;
  // The database would rename headers that differ only in case, so it gets their line ready-made.
  const names = table.columns.map((column) => csvCell(forSpreadsheet ? guardedText(column.name) : column.name));
  const headerLine = `${forSpreadsheet ? '\uFEFF' : ''}${names.join(delimiter)}\n`;
  // It writes NULL as nothing and '' as "", which keeps an empty row of one column from being a blank line.
  const written = (cell: Sql): Sql => (names.length === 1 ? sql`coalesce(${cell}, '')` : sql`nullif(${cell}, '')`);
  const cells = table.columns.map(({ cell }) => written(forSpreadsheet ? guarded(sql`(${cell})`) : cell));
  const file = await host.disk.capture(name, (path) =>
    host.db.run(sql`COPY (SELECT ${sql.join(cells.map((cell, index) => sql`${cell} AS ${sql.id(`w${index}`)}`))}
      FROM (${table.query})) TO ${path}
      (FORMAT csv, HEADER false, PREFIX ${headerLine}, SUFFIX ${'\n'}, DELIMITER ${delimiter}, COMPRESSION 'none')`),
  );
  const headerBytes = new TextEncoder().encode(headerLine);
  if (file.size > headerBytes.length + 1) return file;
  // With no rows, the last line end has made a blank line.
  await host.disk.remove(file);
  const writer = await host.disk.create(name);
  writer.write(headerBytes);
  return writer.close();
}

/** Writes all of a table's rows, in order, to a new file on the host's disk. */
export async function writeTable(
  table: OutputTable,
  name: string,
  options: WriteOptions,
  host: FileHost,
): Promise<StoredFile> {
  return writeCsv(table, name, options, host);
}
