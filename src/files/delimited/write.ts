import { type Sql, sql } from '../../database/sql';
import type { FileHost, StoredFile } from '../disk';
import { guarded, guardedText } from '../formulas';
import { csvCell } from '../spool';
import type { OutputTable, WriteOptions } from '../table';
import { writeVerbatim } from './verbatim';

/** Past this, planning a guard for each column takes far longer than running one over a list of the cells. */
const WIDE = 256;

/** A guard uses its cell several times, so the cells are worked out first. */
function guardedTable({ query, columns }: OutputTable): OutputTable {
  const isWide = columns.length > WIDE;
  const cells = isWide
    ? sql`list_transform([${sql.join(columns.map(({ cell }) => cell))}], lambda cell: ${guarded(sql`cell`)}) AS cells`
    : sql.join(columns.map(({ cell }, i) => sql`${cell} AS ${sql.id(`g${i}`)}`));
  return {
    query: sql`SELECT ${cells} FROM (${query})`,
    columns: columns.map(({ name }, i) => ({ name, cell: isWide ? sql`cells[${i + 1}]` : guarded(sql.id(`g${i}`)) })),
  };
}

export async function writeCsv(
  table: OutputTable,
  name: string,
  options: WriteOptions,
  host: FileHost,
): Promise<StoredFile> {
  const { forSpreadsheet = false, delimiter = ',' } = options;
  // The database would rename headers that differ only in case, so it gets their line ready-made.
  const names = table.columns.map((column) => csvCell(forSpreadsheet ? guardedText(column.name) : column.name));
  const headerLine = `${forSpreadsheet ? '\uFEFF' : ''}${names.join(delimiter)}\n`;
  const headerBytes = new TextEncoder().encode(headerLine);
  if (table.verbatim && !forSpreadsheet && delimiter === ',')
    return writeVerbatim(table.verbatim, headerBytes, name, host);
  // It writes NULL as nothing and '' as "", which keeps an empty row of one column from being a blank line.
  const written = (cell: Sql): Sql => (names.length === 1 ? sql`coalesce(${cell}, '')` : cell);
  const { query, columns } = forSpreadsheet ? guardedTable(table) : table;
  const cells = columns.map(({ cell }) => written(cell));
  const file = await host.disk.capture(name, (path) =>
    host.db.run(sql`COPY (SELECT ${sql.join(cells.map((cell, index) => sql`${cell} AS ${sql.id(`w${index}`)}`))}
      FROM (${query})) TO ${path}
      (FORMAT csv, HEADER false, PREFIX ${headerLine}, SUFFIX ${'\n'}, DELIMITER ${delimiter}, COMPRESSION 'none')`),
  );
  if (file.size > headerBytes.length + 1) return file;
  // With no rows, the last line end has made a blank line.
  await host.disk.remove(file);
  const writer = await host.disk.create(name);
  writer.write(headerBytes);
  return writer.close();
}
