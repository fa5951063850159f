import { type Sql, sql } from '../../database/sql';
import { type Bytes, chunksOf, joined } from '../chunks';
import type { FileHost, StoredFile } from '../disk';
import { guarded, guardedText } from '../formulas';
import { recordTooLong } from '../limits';
import { csvCell } from '../spool';
import type { OutputTable, WriteOptions } from '../table';
import { Scanner } from './scanner';
import { writeVerbatim } from './verbatim';

/** Past this, planning a guard for each column takes far longer than running one over a list of the cells. */
const WIDE = 1024;

function guardedTable({ query, columns }: OutputTable): OutputTable {
  if (columns.length <= WIDE)
    return { query, columns: columns.map(({ name, cell }) => ({ name, cell: guarded(sql`(${cell})`) })) };
  const cells = sql.join(columns.map(({ cell }) => cell));
  return {
    query: sql`SELECT list_transform([${cells}], lambda cell: ${guarded(sql`cell`)}) AS cells FROM (${query})`,
    columns: columns.map(({ name }, i) => ({ name, cell: sql`cells[${i + 1}]` })),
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

/** The garbage collector clears a small batch away at no cost, and copies a large one about. */
const BATCH_ROWS = 500;

/** A table's rows in batches, NULL as ''. They come by way of a file, so that neither side holds them all. */
export async function* rowBatches(table: OutputTable, name: string, host: FileHost): AsyncGenerator<string[][]> {
  const file = await writeCsv(table, name, { format: 'csv' }, host);
  try {
    const scanner = new Scanner(',');
    let rest: Bytes = new Uint8Array();
    let isHeader = true;
    for await (const chunk of chunksOf(file, host)) {
      const bytes = joined(rest, chunk);
      const rows: string[][] = [];
      // The file ends with a line end, so its last record is never left waiting.
      scanner.feed(bytes, false);
      for (; scanner.advance(); isHeader = false) {
        if (scanner.isBroken) throw recordTooLong(name);
        if (!isHeader && rows.push(scanner.cells(scanner.text())) === BATCH_ROWS) yield rows.splice(0);
      }
      rest = bytes.subarray(scanner.next);
      if (rows.length > 0) yield rows;
    }
  } finally {
    await host.disk.remove(file);
  }
}
