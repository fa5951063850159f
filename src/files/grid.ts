import type { Database } from '../database/database';
import { SluiceError } from '../errors/sluice-error';
import { listed } from '../errors/wording';
import { sameName } from '../expression/column';
import { type Reading, writeFile } from './chunks';
import type { StoredFile } from './disk';
import { type Header, headerOf, mayGroup, type Merge, placeOf } from './header';
import { findHeaderRow } from './header-rows';
import { checkWidth, emptyFile, MAX_RECORD_BYTES, PREVIEW_ROWS, recordTooLong } from './limits';
import { RecordTable } from './loaded';
import { previewOf } from './preview';
import type { Skipped } from './skipped';
import { checkCells, type ParsedRecord, Spool, writeAll } from './spool';
import { hasEmptyRows, type Layout, type LoadedFile, type Preview, type ReadOptions } from './table';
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
  /** What it has passed on as empty records so far. */
  skipped?: Skipped;
  /** A sheet's merged cells. Asking before its end has it read twice. */
  merges?(): Promise<Merge[]>;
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
const outcomeOf = (record: GridRecord, { layout }: Grid): ParsedRecord =>
  'unreadable' in record || record.cells.some(Boolean) || (record.cells.length > 0 && hasEmptyRows(layout))
    ? record
    : 'empty';
const recordsOf = (batch: Batch): GridRecord[] =>
  'pool' in batch ? batch.rows.map((cells) => ({ cells: cells.map((cell) => batch.pool.text(cell)) })) : batch;

/** Gives the most cells that a record has, unless each has one for each name. */
function spoolBatch(batch: Batch, spool: Spool, grid: Grid): number {
  if ('pool' in batch) {
    for (const cells of batch.rows) spool.addRow(cells, batch.pool);
    return 0;
  }
  for (const record of batch) spool.add(outcomeOf(record, grid));
  return batch.reduce((most, record) => ('cells' in record ? Math.max(most, record.cells.length) : most), 0);
}

/** Reads on until the header is known, and gives the records below it so far. */
async function readStart(
  file: Pick<StoredFile, 'name'>,
  grid: Grid,
  options: ReadOptions,
): Promise<[Header, GridRecord[]]> {
  const records: GridRecord[] = [];
  let filled = 0;
  while (filled <= PREVIEW_ROWS + 30) {
    const next = await grid.batches.next();
    if (next.done) break;
    for (const record of recordsOf(next.value)) {
      if (records.push(record) > (options.headerRow ?? 0) && outcomeOf(record, grid) !== 'empty') filled++;
    }
  }
  if (grid.names) return [{ first: 1, row: 1, cells: grid.names, titleRows: 0, emptyRows: 0 }, records];
  const rows = records.map(cellsOf);
  const found = grid.merges && findHeaderRow(rows);
  const mayBeMerged =
    found && (options.headerRows ? options.headerRows > 1 : mayGroup(rows, found - 2) || mayGroup(rows, found - 1));
  const header = headerOf(file.name, rows, options, mayBeMerged ? await grid.merges?.() : []);
  checkWidth(file.name, header.cells.length);
  const record = records[header.row - 1];
  if (record && 'unreadable' in record) {
    throw new SluiceError({
      cause: `The header of ${file.name} cannot be read. ${record.unreadable}.`,
      remedy: 'Mend that row, or set the header row.',
    });
  }
  Object.assign(grid.layout, placeOf(header));
  return [header, records.slice(header.row)];
}

const tallMerges = async (grid: Grid, { row }: Header): Promise<Merge[]> =>
  ((await grid.merges?.()) ?? []).filter(({ top, bottom }) => top >= row && bottom > top);

/** Takes the batches below the header in turn. Under `fillMerged` it gives each row of a merged cell its value. */
async function fillerOf(grid: Grid, header: Header, { fillMerged }: ReadOptions): Promise<(batch: Batch) => Batch> {
  const ahead = fillMerged ? (await tallMerges(grid, header)).toSorted((a, b) => b.top - a.top) : [];
  if (ahead.length === 0) return (batch) => batch;
  let [row, open] = [header.row, [] as (Merge & { value: string })[]];
  return (batch) =>
    recordsOf(batch).map((record) => {
      const cells = [...cellsOf(record)];
      while (ahead.at(-1)?.top === row) open.push({ ...ahead.at(-1)!, value: cells[ahead.pop()!.left] ?? '' });
      for (const { left, value } of open) cells[left] = value;
      open = open.filter(({ bottom }) => bottom > row);
      row++;
      return 'cells' in record ? { cells: Array.from(cells, (cell) => cell ?? '') } : record;
    });
}

export async function previewGrid(file: StoredFile, grid: Grid, options: ReadOptions): Promise<Preview> {
  try {
    const [header, records] = await readStart(file, grid, options);
    const fill = await fillerOf(grid, header, options);
    return previewOf(
      grid.layout,
      header,
      recordsOf(fill(records)).map((record) => outcomeOf(record, grid)),
    );
  } finally {
    await grid.batches.return(undefined);
  }
}

export async function loadGrid(
  file: Pick<StoredFile, 'name'>,
  grid: Grid,
  options: ReadOptions,
  job: Reading,
  db: Database,
): Promise<LoadedFile> {
  const spool = new Spool();
  const table = new RecordTable(db, spool);
  let copy: StoredFile | undefined;
  try {
    const [header, first] = await readStart(file, grid, options);
    const fill = await fillerOf(grid, header, options);
    let width = 0;
    copy = await writeFile(job.disk, file.name, async (writer) => {
      const add = (batch: Batch): void => {
        width = Math.max(width, header.cells.length, spoolBatch(fill(batch), spool, grid));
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
    const { footerRows, fillMerged } = options;
    const loaded = await table.describe(grid.layout, header, width, {
      footerRows,
      skipped: grid.skipped,
      decimals: grid.numbers?.columns,
    });
    if (fillMerged === undefined) loaded.facts.mergedCells = (await tallMerges(grid, header)).length || undefined;
    return loaded;
  } catch (error) {
    await table.drop();
    throw error;
  } finally {
    await grid.batches.return(undefined);
    if (copy) await job.disk.remove(copy);
  }
}
