import type { Database } from '../database/database';
import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { type Job, writeFile } from './chunks';
import type { StoredFile } from './disk';
import { extentOf, type Header, headerOf } from './header';
import { checkCells, checkWidth, emptyFile, MAX_RECORD_BYTES, PREVIEW_ROWS, recordTooLong } from './limits';
import { RecordTable } from './loaded';
import { previewOf } from './preview';
import { type Outcome, Spool, writeAll } from './spool';
import type { Layout, LoadedFile, Preview } from './table';
import type { PooledRows } from './text-pool';
import type { TypedNumbers } from './typed-numbers';

/** An unreadable record may have some `known` cells, which help to find the header. */
export type GridRecord = { cells: string[] } | { unreadable: string; known?: string[] };

type Batch = GridRecord[] | PooledRows;

/** A file of a format that needs no scan for separators. `layout` and `names` may grow as `batches` is read. */
export interface Grid {
  layout: Layout;
  /** The columns, where the format names them. They count as row 1. Otherwise the header is among the records. */
  names?: string[];
  numbers?: TypedNumbers;
  /** Each record in turn, empty ones too. */
  batches: AsyncGenerator<Batch>;
}

export function sheetNamed(fileName: string, sheets: readonly string[], wanted: string): string {
  const sheet = sheets.find((name) => name === wanted) ?? sheets.find((name) => sameName(name, wanted));
  if (sheet !== undefined) return sheet;
  throw new SluiceError({
    cause: `${fileName} has no sheet called "${wanted}".`,
    remedy: `Set the sheet to ${listed(
      sheets.map((name) => `"${name}"`),
      'or',
    )}.`,
  });
}

const cellsOf = (record: GridRecord): string[] =>
  'cells' in record ? record.cells : record.known?.length ? record.known : ['?'];
const outcomeOf = (record: GridRecord): Outcome =>
  'unreadable' in record || record.cells.some(Boolean) ? record : 'empty';
const recordsOf = (batch: Batch): GridRecord[] =>
  'pool' in batch ? batch.rows.map((cells) => ({ cells: cells.map((cell) => batch.pool.text(cell)) })) : batch;

/** Gives the most cells that a record has, unless each has one for each name. */
function spoolBatch(batch: Batch, spool: Spool): number {
  if ('pool' in batch) {
    for (const cells of batch.rows) {
      if (cells.some((cell) => cell !== '')) spool.addRow(cells, batch.pool);
      else spool.add('empty');
    }
    return 0;
  }
  for (const record of batch) spool.add(outcomeOf(record));
  return batch.reduce((most, record) => ('cells' in record ? Math.max(most, record.cells.length) : most), 0);
}

/** Reads on until the header is known, and gives the records below it so far. */
async function readStart(
  file: Pick<StoredFile, 'name'>,
  grid: Grid,
  headerRow?: number,
): Promise<[Header, GridRecord[]]> {
  const records: GridRecord[] = [];
  let filled = 0;
  while (filled <= PREVIEW_ROWS + 30) {
    const next = await grid.batches.next();
    if (next.done) break;
    for (const record of recordsOf(next.value)) {
      if (records.push(record) > (headerRow ?? 0) && extentOf(cellsOf(record)) > 0) filled++;
    }
  }
  if (grid.names) return [{ row: 1, cells: grid.names, titleRows: 0, emptyRows: 0 }, records];
  const header = headerOf(file.name, records.map(cellsOf), headerRow);
  checkWidth(file.name, header.cells.length);
  const record = records[header.row - 1];
  if (record && 'unreadable' in record) {
    throw new SluiceError({
      cause: `The header of ${file.name} cannot be read. ${record.unreadable}.`,
      remedy: 'Mend that row, or set the header row.',
    });
  }
  grid.layout.headerRow = header.row;
  return [header, records.slice(header.row)];
}

export async function previewGrid(file: StoredFile, grid: Grid, headerRow?: number): Promise<Preview> {
  try {
    const [header, records] = await readStart(file, grid, headerRow);
    return previewOf(grid.layout, header, records.map(outcomeOf));
  } finally {
    await grid.batches.return(undefined);
  }
}

export async function loadGrid(
  file: Pick<StoredFile, 'name'>,
  grid: Grid,
  headerRow: number | undefined,
  job: Job,
  db: Database,
): Promise<LoadedFile> {
  const spool = new Spool();
  const table = new RecordTable(db, spool);
  let copy: StoredFile | undefined;
  try {
    const [header, first] = await readStart(file, grid, headerRow);
    let width = 0;
    copy = await writeFile(job.disk, file.name, async (writer) => {
      const add = (batch: Batch): void => {
        width = Math.max(width, header.cells.length, spoolBatch(batch, spool));
        checkWidth(file.name, width);
        checkCells(file.name, spool, header.cells, job);
        if (spool.longest > MAX_RECORD_BYTES) throw recordTooLong(file.name);
        writeAll(writer, spool.take());
      };
      writer.write(new TextEncoder().encode('c\n'));
      add(first);
      for await (const batch of grid.batches) add(batch);
    });
    width = Math.max(width, header.cells.length, Math.min(1, spool.unreadable));
    if (width === 0) throw emptyFile(file.name);
    await table.fill(copy, width);
    return await table.describe(grid.layout, header, width, false, grid.numbers?.columns);
  } catch (error) {
    await table.drop();
    throw error;
  } finally {
    await grid.batches.return(undefined);
    if (copy) await job.disk.remove(copy);
  }
}
