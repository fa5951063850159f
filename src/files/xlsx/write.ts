import { Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { textAt } from '../cell-batches';
import { writeFile } from '../chunks';
import type { FileHost, StoredFile } from '../disk';
import { MAX_COLUMNS, MB } from '../limits';
import type { OutputTable } from '../table';
import { addPacked, type PackingHost } from './packing';
import { frameParts, sheetEnd, sheetPath, sheetStart } from './parts';
import { CELL_LENGTH, RowWriter } from './rows';
import { TableRows } from './table-rows';

const SHEET_ROWS = 1_048_576;
/** Keeps a sheet within the 4 GB that a plain zip file allows a part. */
const SHEET_BYTES = 2048 * MB;
/** A column, in characters. */
const WIDEST = 60;

const tooBig = (cause: string): SluiceError =>
  new SluiceError({ cause, remedy: 'Write the table as CSV or Parquet, which hold all of it.' });

/** A name that Excel takes, and that is none of `taken`. */
function sheetName(fileName: string, taken: readonly string[]): string {
  const stem = fileName.replace(/\.xlsx$/i, '').replaceAll(/[\p{Cc}\\/?*[\]:']/gu, '_');
  // Excel keeps the name History for itself.
  const first = /^(history|\s*)$/i.test(stem) ? 'Table' : stem.slice(0, 25).replace(/\p{Cs}/u, '');
  let name = first;
  for (let count = 2; taken.some((other) => other.toLowerCase() === name.toLowerCase()); count++)
    name = `${first} (${count})`;
  return name;
}

interface Written {
  name: string;
  lastCell: string;
}

/** The next `count` of some rows, or all that are left, for a sheet called `name`. */
export interface SheetRows {
  name: string;
  source: TableRows;
  count?: number;
}

/** Deals rows out to sheets. */
class Sheets {
  #written = 0;
  #left: number;
  readonly #rows: RowWriter;

  constructor(
    private readonly given: SheetRows,
    private readonly sheetRows: number,
    private readonly done: Written[],
  ) {
    const { name, source, count = Infinity } = given;
    if (source.names.length > MAX_COLUMNS)
      throw tooBig(`${name} has more columns than a sheet's ${formatCount(MAX_COLUMNS)}.`);
    this.#left = count;
    this.#rows = new RowWriter(source.names, (row, column, length) => {
      const place = `Row ${formatCount(this.#written + row)} of ${name}`;
      const size = `${formatCount(length)} characters in ${source.names[column]}`;
      return tooBig(`${place} has ${size}, and a workbook's cell holds only ${formatCount(CELL_LENGTH)}.`);
    });
  }

  async hasRows(): Promise<boolean> {
    return this.#left > 0 && this.given.source.hasMore();
  }

  async *next(): AsyncGenerator<Uint8Array> {
    const [{ xml, letters }, { source }] = [this.#rows, this.given];
    await this.hasRows();
    xml.addText(sheetStart(this.#widths()));
    this.#rows.addHeader();
    let [row, size] = [1, 0];
    while (row < this.sheetRows && size < SHEET_BYTES && (await this.hasRows())) {
      const batch = source.batch!;
      for (; row < this.sheetRows && this.#left > 0 && source.index < batch.rows; this.#left--)
        this.#rows.add(batch, source.index++, ++row);
      size += xml.length;
      yield xml.lend();
    }
    const lastCell = `${letters.at(-1)}${row}`;
    this.#written += row - 1;
    this.done.push({
      name: sheetName(
        this.given.name,
        this.done.map(({ name }) => name),
      ),
      lastCell,
    });
    xml.addText(sheetEnd(lastCell));
    yield xml.lend();
  }

  /** A header needs room for its filter's button. */
  #widths(): number[] {
    const { batch, index: first, names } = this.given.source;
    const sample = Array.from({ length: Math.min(500, this.#left, (batch?.rows ?? 0) - first) }, (_, i) => first + i);
    return names.map((name, column) =>
      sample.reduce(
        (width, index) => {
          const cell = index * batch!.width + column;
          // A text has no more characters than bytes, so most need not be decoded.
          const most = Math.min(WIDEST, batch!.bounds[cell + 1]! - batch!.bounds[cell]! + 2);
          return most <= width ? width : Math.min(WIDEST, Math.max(width, textAt(batch!, cell).length + 2));
        },
        Math.min(WIDEST, Math.max(8, name.length + 5)),
      ),
    );
  }
}

/** A workbook of text cells. Rows that are too many for their sheet go on in further ones. */
export function writeSheets(
  parts: readonly SheetRows[],
  host: PackingHost,
  sheetRows = SHEET_ROWS,
): Promise<StoredFile> {
  return writeFile(host.disk, parts[0]?.name ?? '', async (writer) => {
    const output = new WritableStream<Uint8Array>({ write: (bytes) => writer.write(bytes) });
    // Excel takes a zip file with 64-bit sizes for a damaged one.
    const zip = new ZipWriter(output, { useWebWorkers: false, zip64: false, extendedTimestamp: false });
    const done: Written[] = [];
    for (const part of parts) {
      const sheets = new Sheets(part, sheetRows, done);
      do await addPacked(zip, `xl/${sheetPath(done.length)}`, sheets.next(), host);
      while (await sheets.hasRows());
    }
    // These parts are too small to be worth packing. Some readers need the size of an unpacked part before it.
    for (const [path, xml] of frameParts(done))
      await zip.add(path, new Uint8ArrayReader(new TextEncoder().encode(xml)), { level: 0, dataDescriptor: false });
    await zip.close();
  });
}

export function writeXlsx(table: OutputTable, name: string, host: FileHost, sheetRows?: number): Promise<StoredFile> {
  const source = new TableRows(table, name, host);
  return writeSheets([{ name, source }], host, sheetRows).finally(() => source.close());
}
