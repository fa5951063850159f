import type { Job } from '../chunks';
import type { StoredFile } from '../disk';
import { type Grid, type GridRecord, sheetNamed } from '../grid';
import { isFilled } from '../header';
import { asDamaged, checkWidth, emptyFile } from '../limits';
import type { Layout } from '../table';
import type { TypedNumbers } from '../typed-numbers';
import { Archive, type XmlVisitor } from './archive';
import { plainNumber } from './numbers';
import { columnLetters, columnOf } from './references';
import { decoded, readWorkbook, type Workbook } from './workbook';

/** Some programs write past a worksheet's last row, but none this far. */
const MAX_ROW = 2 ** 23;
const DATE_OR_TIME = /:|\.\d+\./;
const EMPTY: GridRecord = { cells: [] };

class SheetReader implements XmlVisitor {
  readonly records: GridRecord[] = [];
  #row = 0;
  #cells: string[] = [];
  #uncalculated: number | undefined;
  #column = -1;
  #cell: Record<string, string | undefined> = {};
  #value = '';
  #inValue = false;
  #inPhonetic = false;
  #hasFormula = false;

  constructor(
    private readonly fileName: string,
    private readonly workbook: Workbook,
    private readonly numbers: TypedNumbers,
  ) {}

  open(name: string, attributes: () => Record<string, string | undefined>): void {
    this.#inValue = name === 'v' || (name === 't' && !this.#inPhonetic);
    if (name === 'c') {
      this.#cell = attributes();
      this.#column = this.#cell.r === undefined ? this.#column + 1 : columnOf(this.#cell.r);
      this.#value = '';
      this.#hasFormula = false;
    } else if (name === 'row') {
      const row = Number(attributes().r ?? this.#row + 1);
      if (!(row > this.#row && row <= MAX_ROW)) throw new Error(`row ${row} follows row ${this.#row}`);
      while (++this.#row < row) this.records.push(EMPTY);
      [this.#cells, this.#column, this.#uncalculated] = [[], -1, undefined];
    } else if (name === 'f') this.#hasFormula = true;
    else if (name === 'rPh') this.#inPhonetic = true;
  }

  text(text: string): void {
    if (this.#inValue) this.#value += text;
  }

  close(name: string): void {
    this.#inValue = false;
    if (name === 'c') this.#endCell();
    else if (name === 'row') this.#endRow();
    else if (name === 'rPh') this.#inPhonetic = false;
  }

  #endCell(): void {
    if (this.#value === '') {
      if (this.#hasFormula && this.#cell.t !== 'str') this.#uncalculated ??= this.#column;
      return;
    }
    const text = this.#shown(this.#value);
    if (text === '') return;
    checkWidth(this.fileName, this.#column + 1);
    while (this.#cells.length < this.#column) this.#cells.push('');
    this.#cells[this.#column] = text;
  }

  #shown(value: string): string {
    const { t: type = 'n', s: style = 0 } = this.#cell;
    if (type === 'b') return /^(1|true)$/.test(value) ? 'TRUE' : 'FALSE';
    if (type === 'd') return value.replace(/T00:00:00(\.0+)?Z?$/, '').replace('T', ' ');
    if (type === 'n') {
      const text = (this.workbook.showers[Number(style)] ?? plainNumber)(value.trim());
      return DATE_OR_TIME.test(text) ? text : this.numbers.cell(text, this.#column);
    }
    const text = type === 's' ? this.workbook.strings[Number(value)] : decoded(value);
    if (text === undefined) throw new Error(`the text of a cell in row ${this.#row} is missing`);
    return text;
  }

  #endRow(): void {
    if (this.#uncalculated === undefined) return void this.records.push({ cells: this.#cells });
    const cause = `The formula in ${columnLetters(this.#uncalculated)}${this.#row} was saved without its result`;
    const remedy = 'open the workbook in a spreadsheet program and save it again';
    this.records.push({ unreadable: `${cause}; ${remedy}: ${this.#cells.join(', ')}`, known: this.#cells });
  }
}

const filledCells = (record: GridRecord): string[] => ('cells' in record ? record.cells.filter(isFilled) : ['?', '?']);

/** Whether a sheet's records are none, or just a few lines of prose, as on a cover sheet. */
function isCover(records: readonly GridRecord[]): boolean {
  const rows = records.map(filledCells).filter((cells) => cells.length > 0);
  const hasProse = rows.length < 2 || rows.some(([text]) => /\S \S+ \S/.test(text!));
  return hasProse && rows.length <= 20 && rows.every((cells) => cells.length === 1);
}

/** The sheet that `wanted` names, or else the first visible one that is more than a cover. */
export function openXlsx(file: StoredFile, wanted: string | undefined, numbers: TypedNumbers, job: Job): Grid {
  const layout: Layout = { format: 'xlsx' };

  async function* batches(): AsyncGenerator<GridRecord[]> {
    try {
      const archive = await Archive.open(file, job);
      const workbook = await readWorkbook(file.name, archive);
      layout.sheets = workbook.sheets.map(({ name }) => name);
      const chosen = wanted === undefined ? undefined : sheetNamed(file.name, layout.sheets, wanted);
      const candidates = workbook.sheets.filter(({ name, isHidden }) => (chosen ? name === chosen : !isHidden));
      let cover: { name: string; records: GridRecord[] } | undefined;
      for (const { name, path } of candidates) {
        const reader = new SheetReader(file.name, workbook, numbers);
        for await (const fraction of archive.walk(path, reader)) {
          if (layout.sheet === undefined && isCover(reader.records)) continue;
          layout.sheet = name;
          yield reader.records.splice(0);
          job.onProgress?.(fraction);
        }
        if (layout.sheet !== undefined) return;
        if (reader.records.flatMap(filledCells).length > 0) cover ??= { name, records: reader.records };
      }
      if (!cover) throw emptyFile(chosen === undefined ? file.name : `The sheet "${chosen}" of ${file.name}`);
      layout.sheet = cover.name;
      yield cover.records;
    } catch (error) {
      throw asDamaged(error, file.name, 'a workbook or a zip archive', job.signal);
    }
  }
  return { layout, numbers, batches: batches() };
}
