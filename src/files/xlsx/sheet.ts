import type { GridRecord } from '../grid';
import type { Merge } from '../header';
import { checkWidth, MAX_SHEET_ROW } from '../limits';
import type { TypedNumbers } from '../typed-numbers';
import { contentOf, PLAIN_TEXT, type XmlVisitor } from './archive';
import { plainNumber } from './numbers';
import { columnLetters, columnOf, rangeOf } from './references';
import { decoded, type Workbook } from './workbook';

const EMPTY: GridRecord = { cells: [] };
const PLAIN_ROW = /<row r="(\d+)"(?: [\w:]+="[^"<]*")*>/y;
const FORMULA = '<f(?: \\w+="[^"<]*")*(?:/>|>[^<]*</f>)';
const PLAIN_CELL = new RegExp(
  `<c r="([A-Z]+)\\d+"(?: s="(\\d+)")?(?: t="(\\w+)")?(?:/>|>(${FORMULA})?(?:<v>([^<]*)</v>|<is>${PLAIN_TEXT}</is>)?</c>)`,
  'y',
);
const ROW_END = '</row>';

/** Finds a sheet's merged cells, and passes over its rows. */
export const mergeFinder = (merges: Merge[]): XmlVisitor => ({
  open(name, attributes) {
    if (name === 'mergeCell') merges.push(rangeOf(attributes().ref));
  },
  shortcut: {
    endTag: ROW_END,
    read(xml, at) {
      const end = xml.lastIndexOf(ROW_END);
      return end > at && xml.startsWith('<row', at) ? end + ROW_END.length : undefined;
    },
  },
});

export class SheetReader implements XmlVisitor {
  readonly records: GridRecord[] = [];
  readonly merges: Merge[] = [];
  readonly shortcut = { endTag: ROW_END, read: (xml: string, at: number) => this.#readPlainRow(xml, at) };
  #row = 0;
  #cells: string[] = [];
  #uncalculated: number | undefined;
  #column = -1;
  #cell: Record<string, string | undefined> = {};
  #value = '';
  #inValue = false;
  #inPhonetic = false;
  #hasFormula = false;
  #isInline = false;

  constructor(
    private readonly fileName: string,
    private readonly workbook: Workbook,
    private readonly numbers: TypedNumbers,
    private readonly totals: readonly Merge[],
    private readonly skipped: { footerRows: number },
  ) {}

  open(name: string, attributes: () => Record<string, string | undefined>): void {
    this.#inValue = (name === 'v' && !this.#isInline) || (name === 't' && !this.#inPhonetic);
    if (name === 'c') {
      this.#cell = attributes();
      this.#column = this.#cell.r === undefined ? this.#column + 1 : columnOf(this.#cell.r);
      this.#value = '';
      this.#hasFormula = this.#isInline = false;
    } else if (name === 'row') this.#startRow(Number(attributes().r ?? this.#row + 1));
    else if (name === 'f') this.#hasFormula = true;
    // An inline text may have a value beside it.
    else if (name === 'is') [this.#value, this.#isInline] = ['', true];
    else if (name === 'mergeCell') this.merges.push(rangeOf(attributes().ref));
    else if (name === 'rPh') this.#inPhonetic = true;
  }

  text(text: string): void {
    if (this.#inValue) this.#value += text;
  }

  close(name: string): void {
    this.#inValue = false;
    if (name === 'c')
      this.#addCell(this.#value, this.#hasFormula, this.#isInline ? 'inlineStr' : this.#cell.t, this.#cell.s);
    else if (name === 'row') this.#endRow();
    else if (name === 'rPh') this.#inPhonetic = false;
  }

  #readPlainRow(xml: string, start: number): number | undefined {
    PLAIN_ROW.lastIndex = start;
    const row = PLAIN_ROW.exec(xml);
    if (!row) return undefined;
    const cells: RegExpExecArray[] = [];
    let at = (PLAIN_CELL.lastIndex = PLAIN_ROW.lastIndex);
    for (let cell; (cell = PLAIN_CELL.exec(xml)); at = PLAIN_CELL.lastIndex) cells.push(cell);
    if (!xml.startsWith(ROW_END, at)) return undefined;
    this.#startRow(Number(row[1]));
    for (const cell of cells) {
      this.#column = columnOf(cell[1]!);
      this.#addCell(
        contentOf(cell[5] ?? cell[6] ?? ''),
        cell[4] !== undefined,
        cell[6] === undefined ? cell[3] : 'inlineStr',
        cell[2],
      );
    }
    this.#endRow();
    return at + ROW_END.length;
  }

  #startRow(row: number): void {
    if (!(row > this.#row && row <= MAX_SHEET_ROW)) throw new Error(`row ${row} follows row ${this.#row}`);
    while (++this.#row < row) this.records.push(EMPTY);
    this.#cells = [];
    this.#column = -1;
    this.#uncalculated = undefined;
  }

  #addCell(value: string, hasFormula: boolean, type = 'n', style = '0'): void {
    const row = this.#row - 1;
    if (
      this.totals.length > 0 &&
      this.totals.some(({ top, left, right }) => top === row && left <= this.#column && this.#column <= right)
    )
      return;
    if (value === '' || (hasFormula && value === '0' && type === 'n' && this.workbook.isUncalculated)) {
      if (hasFormula && type !== 'str') this.#uncalculated ??= this.#column;
      return;
    }
    const text = this.#shown(value, type, style);
    if (text === '') return;
    checkWidth(this.fileName, this.#column + 1);
    while (this.#cells.length < this.#column) this.#cells.push('');
    this.#cells[this.#column] = text;
  }

  #shown(value: string, type: string, style: string): string {
    if (type === 'b') return /^(1|true)$/.test(value) ? 'TRUE' : 'FALSE';
    if (type === 'd') return value.replace(/T00:00:00(\.0+)?Z?$/, '').replace('T', ' ');
    if (type === 'n')
      return this.numbers.shown((this.workbook.showers[Number(style)] ?? plainNumber)(value.trim()), this.#column);
    const text = type === 's' ? this.workbook.strings[Number(value)] : decoded(value);
    if (text === undefined) throw new Error(`the text of a cell in row ${this.#row} is missing`);
    return text;
  }

  #endRow(): void {
    if (this.#cells.length === 0 && this.totals.some(({ top }) => top === this.#row - 1)) this.skipped.footerRows++;
    if (this.#uncalculated === undefined) return void this.records.push({ cells: this.#cells });
    const cause = `The formula in ${columnLetters(this.#uncalculated)}${this.#row} was saved without its result`;
    const remedy = 'open the workbook in a spreadsheet program and save it again';
    this.records.push({ unreadable: `${cause}; ${remedy}: ${this.#cells.join(', ')}`, known: this.#cells });
  }
}
