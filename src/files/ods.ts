// OpenDocument spreadsheets, as a stream. The library for .xls reads them too, but it drops spaces from their texts.
import { notATable } from './format';
import type { GridRecord } from './grid';
import type { Merge } from './header';
import { checkWidth, MAX_RECORD_BYTES, MAX_SHEET_ROW, recordTooLong } from './limits';
import type { Sheet } from './sheet';
import type { TypedNumbers } from './typed-numbers';
import type { Archive, XmlVisitor } from './xlsx/archive';
import { numberShownAs } from './xlsx/numbers';

type Attributes = Record<string, string | undefined>;

const CONTENT = 'content.xml';
const BATCH_CELLS = 100_000;
const countOf = (text: string | undefined): number => Math.max(1, Number(text) || 1);
const isCell = (name: string): boolean => name === 'table-cell' || name === 'covered-table-cell';
const SPACES: Record<string, string> = { s: ' ', tab: '\t', 'line-break': '\n' };

/** Notes each sheet's name and merged cells, and reads the rows of the one that is wanted. */
class ContentReader implements XmlVisitor {
  isSpreadsheet = false;
  readonly sheets: { name: string; isHidden: boolean; merges: Merge[] }[] = [];
  /** Each with the number of times that it stands there. Empty rows count only where a filled one follows. */
  readonly rows: [cells: string[], count: number][] = [];
  readonly #hiddenStyles = new Set<string>();
  #style = '';
  #row = 0;
  #given = 0;
  #repeats = 1;
  #cells: string[] = [];
  #column = 0;
  #cell: Attributes = {};
  #lines: string[] = [];
  /** The names of the open elements within a cell. Notes and drawings have paragraphs too, but deeper down. */
  #within: string[] | undefined;

  constructor(
    private readonly fileName: string,
    private readonly numbers: TypedNumbers,
    private readonly wanted?: number,
  ) {}

  open(name: string, attributes: () => Attributes): void {
    if (this.#within) {
      if (this.#within.push(name) === 1 && name === 'p') this.#lines.push('');
      if (!Object.hasOwn(SPACES, name)) return;
      const count = countOf(attributes()['text:c']);
      if (count > MAX_RECORD_BYTES) throw recordTooLong(this.fileName);
      this.text(SPACES[name]!.repeat(count));
    } else if (isCell(name)) [this.#cell, this.#lines, this.#within] = [attributes(), [], []];
    else if (name === 'table-row')
      [this.#cells, this.#column, this.#repeats] = [[], 0, countOf(attributes()['table:number-rows-repeated'])];
    else if (name === 'table') {
      const { 'table:name': title = '', 'table:style-name': style = '' } = attributes();
      this.sheets.push({ name: title, isHidden: this.#hiddenStyles.has(style), merges: [] });
      this.#row = 0;
    } else if (name === 'style') this.#style = attributes()['style:name'] ?? '';
    else if (name === 'table-properties' && attributes()['table:display'] === 'false')
      this.#hiddenStyles.add(this.#style);
    else this.isSpreadsheet ||= name === 'spreadsheet';
  }

  text(text: string): void {
    if (this.#within?.[0] !== 'p' || this.#within.includes('annotation')) return;
    if ((this.#lines[this.#lines.length - 1] += text).length > MAX_RECORD_BYTES) throw recordTooLong(this.fileName);
  }

  close(name: string): void {
    if (this.#within?.pop() !== undefined) return;
    if (isCell(name)) this.#endCell(name === 'table-cell');
    else if (name === 'table-row') this.#endRow();
  }

  #endCell(isShown: boolean): void {
    const [cell, top, left] = [this.#cell, this.#row, this.#column];
    const bottom = top + countOf(cell['table:number-rows-spanned']) - 1;
    const right = left + countOf(cell['table:number-columns-spanned']) - 1;
    if (bottom > top || right > left) this.sheets.at(-1)?.merges.push({ top, left, bottom, right });
    this.#within = undefined;
    this.#column += countOf(cell['table:number-columns-repeated']);
    if (!isShown || this.sheets.length - 1 !== this.wanted || (this.#lines.length === 0 && !cell['office:value-type']))
      return;
    checkWidth(this.fileName, this.#column);
    while (this.#cells.length < this.#column)
      this.#cells.push(this.#cells.length < left ? '' : this.#textOf(cell, this.#cells.length));
  }

  #textOf(cell: Attributes, column: number): string {
    const [type = 'string', shown] = [cell['office:value-type'], this.#lines.join('\n')];
    const value = cell[`office:${type}-value`] ?? cell['office:value'] ?? '';
    if (type === 'string' || value === '') return shown || value;
    if (type === 'boolean') return value.toUpperCase();
    if (type === 'date')
      return shown.includes(':') && !value.includes('T') ? `${value} 00:00:00` : value.replace('T', ' ');
    if (type === 'time') return value.replace(/PT(\d+)H(\d+)M([\d.]+)S/, '$1:$2:$3');
    return this.numbers.shown(numberShownAs(value, shown, type === 'percentage'), column);
  }

  #endRow(): void {
    const top = this.#row;
    this.#row += this.#repeats;
    if (!this.#cells.some(Boolean)) return;
    if (this.#row > MAX_SHEET_ROW) throw new Error(`it has a row ${this.#row}`);
    this.rows.push([[], top - this.#given], [this.#cells, this.#repeats]);
    this.#given = this.#row;
  }
}

/** In batches, since a few bytes can repeat a row a million times. */
function* batchesOf(rows: ContentReader['rows']): Generator<GridRecord[]> {
  let [records, size] = [[] as GridRecord[], 0];
  for (const [cells, count] of rows) {
    for (let copy = 0; copy < count; copy++) {
      records.push({ cells });
      if ((size += cells.length + 1) < BATCH_CELLS) continue;
      yield records;
      [records, size] = [[], 0];
    }
  }
  yield records;
}

export async function odsSheets(fileName: string, archive: Archive, numbers: TypedNumbers): Promise<Sheet[]> {
  const outline = new ContentReader(fileName, numbers);
  for await (const _ of archive.walk(CONTENT, outline));
  if (!outline.isSpreadsheet) throw notATable(fileName, 'odt');
  return outline.sheets.map(({ name, isHidden, merges }, index) => ({
    name,
    isHidden,
    merges: async () => merges,
    async *read() {
      const reader = new ContentReader(fileName, numbers, index);
      for await (const fraction of archive.walk(CONTENT, reader)) {
        for (const records of batchesOf(reader.rows.splice(0))) yield { records, fraction };
        if (reader.sheets.length > index + 1) return;
      }
    },
  }));
}
