import { ByteBuffer, type Bytes } from './byte-buffer';
import type { Reading } from './chunks';
import { tooManyCells } from './limits';
import type { PooledCell, TextPool } from './text-pool';

/** What became of a record. */
export type ParsedRecord = { cells: string[] } | { unreadable: string } | 'empty';

/** Quoted wherever any of the usual delimiters needs it. */
export const csvCell = (cell: string): string => (/[",;|\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

const IS_QUOTED = Uint8Array.from({ length: 256 }, (_, code) => Number(csvCell(String.fromCharCode(code)).length > 1));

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
  readonly #lines = new ByteBuffer();

  /** `delimiter` is one ASCII character. Without a `width`, lines are as long as they come. */
  constructor(
    readonly delimiter = ',',
    readonly lineEnd = '\n',
    readonly width = 0,
  ) {}

  add(outcome: ParsedRecord): void {
    if (outcome !== 'empty' && 'cells' in outcome) return this.addRow(outcome.cells);
    this.records++;
    if (outcome === 'empty') {
      this.empty++;
      return this.#addLine([this.mark]);
    }
    this.lastRead = this.records;
    this.unreadable++;
    this.#addLine([this.mark + outcome.unreadable]);
  }

  /** A cell that is a number is in `pool`. */
  addRow(cells: readonly PooledCell[], pool?: TextPool): void {
    this.lastRead = ++this.records;
    this.#addLine(cells, 1, pool);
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

  #addLine(cells: readonly PooledCell[], weight = 0, pool?: TextPool): void {
    const lines = this.#lines;
    const start = lines.length;
    const after = this.delimiter.charCodeAt(0);
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column]!;
      if (typeof cell === 'number' ? pool!.copy(cell, lines, IS_QUOTED, after) : this.#addPlain(cell, after)) continue;
      const text = typeof cell === 'number' ? pool!.text(cell) : cell;
      lines.addText(csvCell(text) + this.delimiter);
      if (!/[\r\n]/.test(text)) continue;
      this.hasQuotedLineEnd = true;
      this.multilineCells += weight;
    }
    // Each cell has brought a delimiter.
    if (cells.length > 0) lines.length--;
    if (lines.length === start) lines.addText('""');
    if (cells.length < this.width) lines.addText(this.delimiter.repeat(this.width - Math.max(1, cells.length)));
    this.longest = Math.max(this.longest, lines.length - start);
    lines.addText(this.lineEnd);
  }

  /** Adds a cell of ASCII that needs no quotes, and says whether it is one. */
  #addPlain(cell: string, after: number): boolean {
    const lines = this.#lines;
    const bytes = lines.reserve(cell.length + 1);
    let size = lines.length;
    for (let at = 0; at < cell.length; at++) {
      const code = cell.charCodeAt(at);
      if (code >= 0x80 || IS_QUOTED[code] === 1) return false;
      bytes[size++] = code;
    }
    bytes[size] = after;
    lines.length = size + 1;
    return true;
  }

  #flush(): void {
    if (this.#lines.length > 0) this.#pieces.push(this.#lines.lend().slice());
  }
}

/** Writes the pieces in few calls, since a host may spend long on each. */
export function writeAll(writer: { write(bytes: Uint8Array): void }, pieces: readonly Bytes[]): void {
  const all = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) all.set(piece, (at += piece.length) - piece.length);
  writer.write(all);
}

/** Refuses a file as soon as the rows so far have too many cells. A column with no name may yet turn out to be empty. */
export function checkCells(
  fileName: string,
  spool: Spool,
  header: readonly string[],
  { limit, onCells }: Reading,
): void {
  const rows = spool.records - spool.empty - spool.unreadable;
  const cells = rows * header.filter((name) => name.trim()).length;
  if (limit && cells > limit.cells) throw tooManyCells(fileName, limit);
  onCells?.(cells);
}
