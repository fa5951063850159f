import { ByteBuffer } from './byte-buffer';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A text, or its number in a pool. An empty one is always `''`. */
export type PooledCell = string | number;

/** Rows with a cell for each named column. They last until the pool is cleared. */
export interface PooledRows {
  pool: TextPool;
  rows: PooledCell[][];
}

/** Texts that are kept as UTF-8 and known by number, because millions of strings keep the garbage collector busy. */
export class TextPool {
  readonly #texts = new ByteBuffer();
  readonly #bounds = [0];

  add(utf8: Uint8Array): number {
    const bytes = this.#texts.reserve(utf8.length);
    let size = this.#texts.length;
    // For short texts a loop is faster than `set`.
    for (let at = 0; at < utf8.length; at++) bytes[size++] = utf8[at]!;
    return this.#bounds.push((this.#texts.length = size)) - 2;
  }

  text(cell: PooledCell): string {
    if (typeof cell === 'string') return cell;
    return decoder.decode(this.#texts.bytes.subarray(this.#bounds[cell], this.#bounds[cell + 1]));
  }

  /** Adds a text and `after` to `buffer`, unless it has a byte that `barred` marks. Says whether it did. */
  copy(cell: number, buffer: ByteBuffer, barred: Uint8Array, after: number): boolean {
    const texts = this.#texts.bytes;
    const end = this.#bounds[cell + 1]!;
    let at = this.#bounds[cell]!;
    const bytes = buffer.reserve(end - at + 1);
    let size = buffer.length;
    for (; at < end; at++) if (barred[(bytes[size++] = texts[at]!)] === 1) return false;
    bytes[size] = after;
    buffer.length = size + 1;
    return true;
  }

  clear(): void {
    this.#texts.length = 0;
    this.#bounds.length = 1;
  }
}
