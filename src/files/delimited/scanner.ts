import type { Bytes } from '../byte-buffer';
import { MAX_COLUMNS, MAX_RECORD_BYTES } from '../limits';
import type { Layout } from '../table';

const [LF, CR, SPACE, QUOTE, BACKSLASH, CTRL_Z] = [10, 13, 32, 34, 92, 26];
const [EACH_BYTE, LOW_BITS, HIGH_BITS] = [0x01010101, 0x7f7f7f7f, 0x80808080 | 0];
const LONGEST_STRETCH = 240;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export type LineEnd = '\n' | '\r\n' | '\r' | '';

export type Dialect = { delimiter: string } & Pick<Layout, 'quote' | 'escape' | 'skipsSpaces'>;

/** Without the NULs and the Ctrl-Z that old programs leave at a file's end. */
export const withoutPadding = (bytes: Bytes): Bytes =>
  bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== CTRL_Z) + 1);

/** Finds the records in UTF-8 delimited text. Its fields describe the record that `advance` last found. */
export class Scanner {
  start = 0;
  /** Where its text ends, and where the next record starts. */
  end = 0;
  next = 0;
  lineEnd: LineEnd = '';
  width = 0;
  quotedCells = 0;
  multilineCells = 0;
  /** A quote within an unquoted cell, where it is just a character. */
  hasStrayQuote = false;
  /** A quoted cell does not end as it must. The record is then its first line only. */
  isBroken = false;

  /** Has a 1 for each column in which any record so far has had a separator within quotes. */
  readonly separatorColumns = new Uint8Array(MAX_COLUMNS);

  #bytes: Bytes = new Uint8Array();
  #words = new DataView(this.#bytes.buffer);
  #isLast = false;
  #hasEscape = false;
  /** A quote that is open at a line end before this place is known to break, so no line is scanned over and over. */
  #brokenUntil = 0;
  readonly #mark: Uint8Array;

  constructor(private readonly dialect: Dialect) {
    this.#mark = new TextEncoder().encode(dialect.delimiter);
  }

  /** Whether the database would make other cells of the record's bytes. */
  get isOdd(): boolean {
    return this.isBroken || this.hasStrayQuote || this.#hasEscape || this.dialect.skipsSpaces === true;
  }

  /** `bytes` start with what is left of the earlier ones, from `next` on. */
  feed(bytes: Bytes, isLast: boolean): void {
    this.#brokenUntil -= this.next;
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#isLast = isLast;
    this.next = 0;
  }

  /** Moves to the next record. False if the bytes hold no whole one. */
  advance(): boolean {
    const bytes = this.#bytes;
    const words = this.#words;
    const length = bytes.length;
    const start = this.next;
    if (start >= length) return false;
    const mark = this.#mark[0]!;
    const marks = Math.imul(mark, EACH_BYTE);
    const lastWord = this.#mark.length === 1 ? length - 4 : -1;
    let width = 1;
    let cellStart = start;
    let at = start;
    this.start = start;
    this.quotedCells = this.multilineCells = 0;
    this.hasStrayQuote = this.isBroken = this.#hasEscape = false;
    for (;;) {
      // Four bytes at a time, up to a quote or a control character. Each match sets its byte's top bit, and each byte of
      // `counts` counts the separators in its place, so it is emptied before it can overflow.
      let counts = 0;
      const stop = Math.min(lastWord, at + LONGEST_STRETCH);
      while (at <= stop) {
        const word = words.getInt32(at, true);
        const apart = word ^ marks;
        const separators = ~(((apart & LOW_BITS) + LOW_BITS) | 0 | apart) & HIGH_BITS;
        // This makes a quote a space, and a space a quote, so that one comparison does.
        const others = (word ^ 0x02020202) | separators;
        const stops = ((others - 0x21212121) | 0) & ~others & HIGH_BITS;
        if (stops !== 0) {
          const first = stops & -stops;
          counts = (counts + ((separators & (first - 1)) >>> 7)) | 0;
          at += (31 - Math.clz32(first)) >> 3;
          break;
        }
        counts = (counts + (separators >>> 7)) | 0;
        at += 4;
      }
      width += Math.imul(counts, EACH_BYTE) >>> 24;
      if (at >= length) break;
      const byte = bytes[at];
      if (byte === LF || byte === CR) break;
      if (byte === QUOTE && this.#opensCell(at, cellStart)) {
        at = this.#pastQuotedCell(at + 1, width - 1);
        if (at < 0) return this.isBroken && this.cutToFirstLine();
      } else if (byte === mark && this.#isMarkAt(at)) {
        width++;
        cellStart = at += this.#mark.length;
      } else {
        if (byte === QUOTE) this.hasStrayQuote = true;
        at++;
      }
    }
    this.width = width;
    return this.#endAt(at);
  }

  /** Takes the record as one with a broken quote. */
  cutToFirstLine(): boolean {
    const bytes = this.#bytes;
    let at = this.start;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    this.#brokenUntil = Math.max(this.#brokenUntil, this.next);
    this.isBroken = true;
    this.multilineCells = 0;
    return this.#endAt(at);
  }

  get isEmpty(): boolean {
    return this.end - this.start === (this.width - 1) * this.#mark.length + 2 * this.quotedCells;
  }

  text(): string {
    return decoder.decode(this.#bytes.subarray(this.start, this.end));
  }

  /** The cells of the record whose `text` this is. */
  cells(text: string): string[] {
    const { delimiter, escape, skipsSpaces } = this.dialect;
    const bare = (cell: string): string => (skipsSpaces ? cell.replace(/^ +/, '') : cell);
    if (this.quotedCells === 0 || this.isBroken) return text.split(delimiter).map(bare);
    const special = escape ? /""|\\["\\]|"/g : /""|"/g;
    const cells: string[] = [];
    for (let at = 0; at <= text.length; at += delimiter.length) {
      while (skipsSpaces && text[at] === ' ') at++;
      const [start, isQuoted] = [at, text[at] === '"'];
      if (isQuoted) {
        special.lastIndex = at + 1;
        while (special.exec(text)?.[0].length === 2);
        at = special.lastIndex;
        cells.push(text.slice(start + 1, at - 1).replaceAll(special, (pair) => pair.slice(1)));
      }
      const stop = text.indexOf(delimiter, at);
      at = stop < 0 ? text.length : stop;
      if (!isQuoted) cells.push(text.slice(start, at));
    }
    return cells;
  }

  /** Whether the quote at that place starts its cell. */
  #opensCell(at: number, cellStart: number): boolean {
    let before = at;
    while (this.dialect.skipsSpaces && before > cellStart && this.#bytes[before - 1] === SPACE) before--;
    const isFirst = before === cellStart || (this.#mark.length === 1 && this.#bytes[before - 1] === this.#mark[0]);
    return isFirst && this.dialect.quote !== '';
  }

  /** The place after the closing quote; or -1, if the quote is broken or more bytes are needed to tell. */
  #pastQuotedCell(from: number, column: number): number {
    const bytes = this.#bytes;
    const stop = Math.min(bytes.length, this.start + MAX_RECORD_BYTES);
    const mark = this.#mark[0];
    const escape = this.dialect.escape ? BACKSLASH : -1;
    let spansLines = false;
    let at = from;
    for (; at < stop; at++) {
      const byte = bytes[at]!;
      if (byte === mark) this.separatorColumns[column] = 1;
      if (byte === escape && (bytes[at + 1] === QUOTE || bytes[at + 1] === escape)) {
        this.#hasEscape = true;
        at++;
        continue;
      }
      if (byte > QUOTE) continue;
      if (byte === LF || byte === CR) {
        if (at < this.#brokenUntil) return this.#breakAt(at);
        spansLines = true;
      } else if (byte === QUOTE) {
        if (++at + this.#mark.length > bytes.length && !this.#isLast) return -1;
        if (bytes[at] === QUOTE) continue;
        while (this.dialect.skipsSpaces && bytes[at] === SPACE) at++;
        if (at >= bytes.length && !this.#isLast) return -1;
        const after = at < bytes.length ? bytes[at] : LF;
        if (after !== LF && after !== CR && !this.#isMarkAt(at)) return this.#breakAt(at);
        this.quotedCells++;
        if (spansLines) this.multilineCells++;
        return at;
      }
    }
    return this.#isLast || stop < bytes.length ? this.#breakAt(at) : -1;
  }

  #breakAt(at: number): number {
    this.isBroken = true;
    this.#brokenUntil = Math.max(this.#brokenUntil, at);
    return -1;
  }

  #isMarkAt(at: number): boolean {
    const mark = this.#mark;
    for (let i = 0; i < mark.length; i++) if (this.#bytes[at + i] !== mark[i]) return false;
    return true;
  }

  #endAt(at: number): boolean {
    const bytes = this.#bytes;
    // A return at the very end may be half of a pair.
    if (!this.#isLast && (at >= bytes.length || (at === bytes.length - 1 && bytes[at] === CR))) return false;
    if (at >= bytes.length) this.lineEnd = '';
    else if (bytes[at] === LF) this.lineEnd = '\n';
    else this.lineEnd = bytes[at + 1] === LF ? '\r\n' : '\r';
    this.end = at;
    this.next = at + this.lineEnd.length;
    return true;
  }
}
