import { ByteBuffer } from '../byte-buffer';
import { type CellBatch, textAt } from '../cell-batches';
import { escaped, STYLE } from './parts';
import { columnLetters } from './references';

export const CELL_LENGTH = 32_767;
/** More than the tags of a cell or a row need. */
const TAG_BYTES = 100;
const [SPACE, UNDERSCORE, SMALL_X] = [32, 95, 120];
/** The bytes that may need more than copying. U+FFFE and U+FFFF start with 0xEF. */
const IS_SPECIAL = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte < SPACE || byte === 0xef || '&<>_'.includes(String.fromCharCode(byte))),
);

/** A piece of ASCII that is written eight bytes at a time, since tags are most of a sheet. */
class Stamp {
  readonly bytes: Uint8Array;
  readonly #words: Float64Array;

  constructor(text: string) {
    this.#words = new Float64Array(Math.ceil(text.length / 8));
    this.bytes = new Uint8Array(this.#words.buffer, 0, text.length);
    new TextEncoder().encodeInto(text, this.bytes);
  }

  /** Gives its end. It may overwrite seven bytes beyond that. */
  put(view: DataView, at: number): number {
    const words = this.#words;
    for (let i = 0; i < words.length; i++) view.setFloat64(at + 8 * i, words[i]!, true);
    return at + this.bytes.length;
  }
}

const [ROW_START, ROW_END] = [new Stamp('<row r="'), new Stamp('</row>')];
const [TAG_END, CELL_END] = [new Stamp('">'), new Stamp('</t></is></c>')];
const TEXT_START = new Stamp(`" s="${STYLE.cell}" t="inlineStr"><is><t>`);

/** Writes the XML of a sheet's rows. */
export class RowWriter {
  readonly xml = new ByteBuffer();
  readonly letters: string[];
  readonly #cellStarts: Stamp[];
  #rowNumber = new Stamp('');

  /** `tooLong` makes the refusal of a cell that a sheet would cut. */
  constructor(
    private readonly names: readonly string[],
    private readonly tooLong: (row: number, column: number, length: number) => Error,
  ) {
    this.letters = names.map((_, column) => columnLetters(column));
    this.#cellStarts = this.letters.map((letters) => new Stamp(`<c r="${letters}`));
  }

  addHeader(): void {
    this.#startRow(1);
    this.names.forEach((name, column) => this.#addCell(name, 1, column, STYLE.header));
    this.#put(ROW_END);
  }

  /** A batch may have one more column, with each row's marks. */
  add(batch: CellBatch, index: number, row: number): void {
    const { bounds } = batch;
    const width = this.names.length;
    const first = index * batch.width;
    const hasMarks = batch.width > width && bounds[first + width] !== bounds[first + width + 1];
    const marked = hasMarks
      ? textAt(batch, first + width)
          .split(',')
          .map(Number)
      : undefined;
    this.#startRow(row);
    for (let column = 0, cell = first; column < width; column++, cell++) {
      if (marked?.includes(column)) this.#addCell(textAt(batch, cell), row, column, STYLE.marked);
      else if (bounds[cell] !== bounds[cell + 1] && !this.#copyCell(batch, cell, column))
        this.#addCell(textAt(batch, cell), row, column, STYLE.cell);
    }
    this.#put(ROW_END);
  }

  #put(stamp: Stamp): void {
    this.xml.reserve(TAG_BYTES);
    this.xml.length = stamp.put(this.xml.view, this.xml.length);
  }

  #startRow(row: number): void {
    const digits = String(row);
    if (digits.length !== this.#rowNumber.bytes.length) this.#rowNumber = new Stamp(digits);
    for (let at = 0; at < digits.length; at++) this.#rowNumber.bytes[at] = digits.charCodeAt(at);
    this.#put(ROW_START);
    this.#put(this.#rowNumber);
    this.#put(TAG_END);
  }

  /** Adds a cell whose bytes will do as they are, and says whether it is one. */
  #copyCell({ bytes, bounds }: CellBatch, cell: number, column: number): boolean {
    const start = bounds[cell]!;
    const end = bounds[cell + 1]!;
    if (end - start > CELL_LENGTH || bytes[start] === SPACE || bytes[end - 1] === SPACE) return false;
    const xml = this.xml.reserve(end - start + TAG_BYTES);
    const { view, length } = this.xml;
    let size = TEXT_START.put(view, this.#rowNumber.put(view, this.#cellStarts[column]!.put(view, length)));
    for (let at = start; at < end; at++) {
      const byte = bytes[at]!;
      if (IS_SPECIAL[byte] === 1 && (byte !== UNDERSCORE || bytes[at + 1] === SMALL_X)) return false;
      xml[size++] = byte;
    }
    this.xml.length = CELL_END.put(view, size);
    return true;
  }

  #addCell(text: string, row: number, column: number, style: number): void {
    if (text.length > CELL_LENGTH) throw this.tooLong(row, column, text.length);
    const content = text === '' ? '/>' : ` t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
    this.xml.addText(`<c r="${this.letters[column]}${row}" s="${style}"${content}`);
  }
}
