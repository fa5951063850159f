import { TextReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { type CellBatch, cellBatches, textAt } from '../cell-batches';
import { writeFile } from '../chunks';
import type { FileHost, StoredFile } from '../disk';
import { MAX_COLUMNS, MB } from '../limits';
import type { OutputTable } from '../table';
import { addPacked } from './packing';
import { frameParts, sheetEnd, sheetPath, sheetStart } from './parts';
import { CELL_LENGTH, RowWriter } from './rows';

const SHEET_ROWS = 1_048_576;
/** Keeps a sheet within the 4 GB that a plain zip file allows a part. */
const SHEET_BYTES = 2048 * MB;
/** Their XML is about seven times as large. */
const BATCH_BYTES = MB / 4;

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

/** Deals a table's rows out to sheets. */
class Sheets {
  #batch?: CellBatch;
  /** The batch's next row. */
  #index = 0;
  #written = 0;
  readonly #rows: RowWriter;

  constructor(
    private readonly fileName: string,
    private readonly names: string[],
    private readonly batches: AsyncGenerator<CellBatch, undefined>,
    private readonly sheetRows: number,
    private readonly done: Written[],
  ) {
    this.#rows = new RowWriter(names, (row, column, length) => {
      const place = `Row ${formatCount(this.#written + row)} of ${fileName}`;
      const size = `${formatCount(length)} characters in ${names[column]}`;
      return tooBig(`${place} has ${size}, and a workbook's cell holds only ${formatCount(CELL_LENGTH)}.`);
    });
  }

  async hasRows(): Promise<boolean> {
    if (this.#index >= (this.#batch?.rows ?? 0)) [this.#batch, this.#index] = [(await this.batches.next()).value, 0];
    return this.#batch !== undefined;
  }

  async *next(): AsyncGenerator<Uint8Array> {
    const { xml, letters } = this.#rows;
    await this.hasRows();
    xml.addText(sheetStart(this.#widths()));
    this.#rows.addHeader();
    let [row, size] = [1, 0];
    while (row < this.sheetRows && size < SHEET_BYTES && (await this.hasRows())) {
      const batch = this.#batch!;
      while (row < this.sheetRows && this.#index < batch.rows) this.#rows.add(batch, this.#index++, ++row);
      size += xml.length;
      yield xml.lend();
    }
    const lastCell = `${letters.at(-1)}${row}`;
    this.#written += row - 1;
    this.done.push({
      name: sheetName(
        this.fileName,
        this.done.map(({ name }) => name),
      ),
      lastCell,
    });
    xml.addText(sheetEnd(lastCell));
    yield xml.lend();
  }

  /** A header needs room for its filter's button. */
  #widths(): number[] {
    const batch = this.#batch;
    const sample = Array.from({ length: Math.min(500, (batch?.rows ?? 0) - this.#index) }, (_, i) => this.#index + i);
    const widest = (column: number): number =>
      Math.max(0, ...sample.map((index) => textAt(batch!, index * batch!.width + column).length));
    return this.names.map((name, column) => Math.min(60, Math.max(8, name.length + 5, widest(column) + 2)));
  }
}

/** A workbook of text cells. Each table has a sheet of its name, and goes on in further ones if it is too long for that. */
export function writeXlsx(
  tables: readonly (readonly [name: string, table: OutputTable])[],
  host: FileHost,
  sheetRows = SHEET_ROWS,
): Promise<StoredFile> {
  return writeFile(host.disk, tables[0]?.[0] ?? '', async (writer) => {
    const output = new WritableStream<Uint8Array>({ write: (bytes) => writer.write(bytes) });
    // Excel takes a zip file with 64-bit sizes for a damaged one.
    const zip = new ZipWriter(output, { useWebWorkers: false, zip64: false, extendedTimestamp: false });
    const done: Written[] = [];
    for (const [name, table] of tables) {
      const { query, columns, marks } = table;
      if (columns.length > MAX_COLUMNS)
        throw tooBig(`${name} has more columns than a sheet's ${formatCount(MAX_COLUMNS)}.`);
      const withMarks = marks ? { query, columns: [...columns, { name: 'marks', cell: marks }] } : table;
      const batches = cellBatches(withMarks, name, BATCH_BYTES, host);
      const sheets = new Sheets(
        name,
        columns.map((column) => column.name),
        batches,
        sheetRows,
        done,
      );
      try {
        do await addPacked(zip, `xl/${sheetPath(done.length)}`, sheets.next(), host);
        while (await sheets.hasRows());
      } finally {
        await batches.return(undefined);
      }
    }
    for (const [path, xml] of frameParts(done)) await zip.add(path, new TextReader(xml));
    await zip.close();
  });
}
