import type { Bytes } from './chunks';

/** What became of a record. */
export type Outcome = { cells: string[] } | { unreadable: string } | 'empty';

const encoder = new TextEncoder();

/** Quoted wherever any of the usual delimiters needs it. */
export const csvCell = (cell: string): string => (/[",;|\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/**
 * Counts a file's records, and turns them into CSV that the database cannot misread. Every record gets one line, so
 * that a row's number follows from its place: for one that is no row, the line is a placeholder, with `mark` and then
 * the reason in its first cell.
 */
export class Spool {
  readonly mark = `#${Math.random().toString(36).slice(2, 12)}${Math.random().toString(36).slice(2, 8)}`;
  records = 0;
  /** `records`, as of the last one that was not empty. */
  lastRead = 0;
  empty = 0;
  unreadable = 0;
  multilineCells = 0;
  /** No line has more bytes. */
  longest = 0;
  hasQuotedLineEnd = false;
  #pieces: Bytes[] = [];
  #text = '';

  /** Without a `width`, lines are as long as they come. */
  constructor(
    readonly delimiter = ',',
    readonly lineEnd = '\n',
    readonly width = 0,
  ) {}

  add(outcome: Outcome): void {
    this.records++;
    if (outcome === 'empty') {
      this.empty++;
      return this.#addLine([this.mark]);
    }
    this.lastRead = this.records;
    if ('cells' in outcome) return this.#addLine(outcome.cells, 1);
    this.unreadable++;
    this.#addLine([this.mark + outcome.unreadable]);
  }

  /** Counts a record whose own bytes will do, and come through `addBytes`. */
  count(length: number, multilineCells: number): void {
    this.lastRead = ++this.records;
    if (length > this.longest) this.longest = length;
    if (multilineCells === 0) return;
    this.multilineCells += multilineCells;
    this.hasQuotedLineEnd = true;
  }

  addBytes(bytes: Bytes): void {
    if (bytes.length === 0) return;
    this.#flush();
    this.#pieces.push(bytes);
  }

  /** The CSV since the last call. */
  take(): Bytes[] {
    this.#flush();
    return this.#pieces.splice(0);
  }

  #addLine(cells: readonly string[], weight = 0): void {
    let line = cells.map(csvCell).join(this.delimiter) || '""';
    if (/[\r\n]/.test(line)) {
      this.hasQuotedLineEnd = true;
      this.multilineCells += weight * cells.filter((cell) => /[\r\n]/.test(cell)).length;
    }
    if (cells.length < this.width) line += this.delimiter.repeat(this.width - Math.max(1, cells.length));
    this.longest = Math.max(this.longest, line.length < 1e5 ? line.length * 3 : encoder.encode(line).length);
    this.#text += line + this.lineEnd;
  }

  #flush(): void {
    if (this.#text !== '') this.#pieces.push(encoder.encode(this.#text));
    this.#text = '';
  }
}

/** Writes the pieces in few calls, since a host may spend long on each. */
export function writeAll(writer: { write(bytes: Uint8Array): void }, pieces: readonly Bytes[]): void {
  const all = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) all.set(piece, (at += piece.length) - piece.length);
  writer.write(all);
}
