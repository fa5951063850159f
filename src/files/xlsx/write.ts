import { TextReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { sql } from '../../database/sql';
import { SluiceError } from '../../errors/sluice-error';
import { formatCount } from '../../errors/wording';
import { streamOf, writeFile } from '../chunks';
import { rowBatches } from '../delimited/write';
import type { FileHost, StoredFile } from '../disk';
import { MAX_COLUMNS, MB } from '../limits';
import type { OutputTable } from '../table';
import { escaped, frameParts, sheetEnd, sheetPath, sheetStart, STYLE } from './parts';
import { columnLetters } from './references';

const SHEET_ROWS = 1_048_576;
/** Keeps a sheet within the 4 GB that a plain zip file allows a part. */
const SHEET_BYTES = 2048 * MB;
const CELL_LENGTH = 32_767;

const tooBig = (cause: string): SluiceError =>
  new SluiceError({ cause, remedy: 'Write the table as CSV or Parquet, which hold all of it.' });

function sheetName(fileName: string, index: number): string {
  const stem = fileName.replace(/\.xlsx$/i, '').replaceAll(/[\p{Cc}\\/?*[\]:']/gu, '_');
  // Excel keeps the name History for itself.
  const name = /^(history|\s*)$/i.test(stem) ? 'Table' : stem.slice(0, 25).replace(/\p{Cs}/u, '');
  return index === 0 ? name : `${name} (${index + 1})`;
}

/** Deals a table's rows out to sheets. Each row ends with its marks. */
class Sheets {
  readonly done: { name: string; lastCell: string }[] = [];
  #rows: string[][] = [];
  #written = 0;
  readonly #letters: string[];

  constructor(
    private readonly fileName: string,
    private readonly names: string[],
    private readonly batches: AsyncGenerator<string[][]>,
    private readonly sheetRows: number,
  ) {
    this.#letters = names.map((_, column) => columnLetters(column));
  }

  async hasRows(): Promise<boolean> {
    if (this.#rows.length > 0) return true;
    const next = await this.batches.next();
    this.#rows = next.done ? [] : next.value;
    return !next.done;
  }

  async *next(): AsyncGenerator<Uint8Array> {
    const encoder = new TextEncoder();
    await this.hasRows();
    yield encoder.encode(sheetStart(this.#widths()) + this.#rowXml(this.names, 1));
    let [row, size] = [1, 0];
    while (row < this.sheetRows && size < SHEET_BYTES && (await this.hasRows())) {
      const rows = this.#rows.splice(0, this.sheetRows - row);
      const bytes = encoder.encode(rows.map((cells) => this.#rowXml(cells, ++row)).join(''));
      size += bytes.length;
      yield bytes;
    }
    const lastCell = `${this.#letters.at(-1)}${row}`;
    this.#written += row - 1;
    this.done.push({ name: sheetName(this.fileName, this.done.length), lastCell });
    yield encoder.encode(sheetEnd(lastCell));
  }

  /** A header needs room for its filter's button. */
  #widths(): number[] {
    const sample = this.#rows.slice(0, 500);
    const widest = (column: number): number => Math.max(0, ...sample.map((cells) => cells[column]!.length));
    return this.names.map((name, column) => Math.min(60, Math.max(8, name.length + 5, widest(column) + 2)));
  }

  #rowXml(cells: readonly string[], row: number): string {
    const marks = cells[this.names.length];
    const marked = marks ? marks.split(',').map(Number) : undefined;
    let xml = `<row r="${row}">`;
    this.#letters.forEach((letters, column) => {
      const text = cells[column]!;
      const style = row === 1 ? STYLE.header : marked?.includes(column) ? STYLE.marked : STYLE.cell;
      if (text.length > CELL_LENGTH) {
        const place = `Row ${formatCount(this.#written + row)} of ${this.fileName}`;
        const size = `${formatCount(text.length)} characters in ${this.names[column]}`;
        throw tooBig(`${place} has ${size}, and a workbook's cell holds only ${formatCount(CELL_LENGTH)}.`);
      }
      const start = `<c r="${letters}${row}" s="${style}"`;
      if (text !== '') xml += `${start} t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
      else if (style !== STYLE.cell) xml += `${start}/>`;
    });
    return `${xml}</row>`;
  }
}

/** A workbook of text cells. A table that is too long for a sheet goes on in further ones, each with the header. */
export function writeXlsx(
  table: OutputTable,
  name: string,
  host: FileHost,
  sheetRows = SHEET_ROWS,
): Promise<StoredFile> {
  return writeFile(host.disk, name, async (writer) => {
    const names = table.columns.map((column) => column.name);
    if (names.length > MAX_COLUMNS)
      throw tooBig(`${name} has more columns than a sheet's ${formatCount(MAX_COLUMNS)}.`);
    const columns = [...table.columns, { name: 'marks', cell: table.marks ?? sql`NULL::VARCHAR` }];
    const batches = rowBatches({ ...table, columns }, name, host);
    const sheets = new Sheets(name, names, batches, sheetRows);
    const output = new WritableStream<Uint8Array>({ write: (bytes) => writer.write(bytes) });
    // Excel takes a zip file with 64-bit sizes for a damaged one.
    const zip = new ZipWriter(output, { useWebWorkers: false, zip64: false, extendedTimestamp: false });
    try {
      do await zip.add(`xl/${sheetPath(sheets.done.length)}`, streamOf(sheets.next()));
      while (await sheets.hasRows());
    } finally {
      await batches.return(undefined);
    }
    for (const [path, xml] of frameParts(sheets.done)) await zip.add(path, new TextReader(xml));
    await zip.close();
  });
}
