import { ByteBuffer } from '../byte-buffer';
import type { CellBatch } from '../cell-batches';

/** A dictionary pays where values come up at least this often, on average. */
const LEAST_REPEATS = 8;

/** One column of a batch, ready for Parquet's pages. */
export interface EncodedColumn {
  /** For each row: 1 if it has a value. */
  levels: Uint8Array;
  /** How many values `plain` holds. */
  count: number;
  /** In Parquet's plain encoding: each filled cell, or each different one where there are `indexes`. */
  plain: Uint8Array;
  /** Each filled cell's place in `plain`. */
  indexes?: Int32Array;
}

/** Numbers the cells by their values, and lists the first cell of each. It gives up on too many. */
function dictionaryOf({ bytes, bounds }: CellBatch, cells: Int32Array): [Int32Array, Int32Array] | undefined {
  const firsts = new Int32Array(Math.floor(cells.length / LEAST_REPEATS));
  const indexes = new Int32Array(cells.length);
  // A hash table, at most a quarter full, of places in `firsts` plus one.
  const shift = Math.clz32(4 * firsts.length + 1);
  const slots = new Int32Array(2 ** (32 - shift));
  let count = 0;
  for (let i = 0; i < cells.length; i++) {
    const start = bounds[cells[i]!]!;
    const size = bounds[cells[i]! + 1]! - start;
    let hash = 0;
    for (let at = 0; at < size; at++) hash = Math.imul(hash + bytes[start + at]! + 1, 0x9e3779b1);
    let slot = hash >>> shift;
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const known = firsts[slots[slot]! - 1]!;
      const other = bounds[known]!;
      if (bounds[known + 1]! - other !== size) continue;
      let same = 0;
      while (same < size && bytes[start + same] === bytes[other + same]) same++;
      if (same === size) break;
    }
    if (slots[slot] === 0) {
      if (count === firsts.length) return undefined;
      firsts[count] = cells[i]!;
      slots[slot] = ++count;
    }
    indexes[i] = slots[slot]! - 1;
  }
  return count > 0 ? [firsts.subarray(0, count), indexes] : undefined;
}

function plainOf({ bytes, bounds, rows, width }: CellBatch, cells: Int32Array, buffer: ByteBuffer): Uint8Array {
  const plain = buffer.reserve(bounds[rows * width]! + 4 * cells.length);
  const { view } = buffer;
  let size = 0;
  for (let i = 0; i < cells.length; i++) {
    const end = bounds[cells[i]! + 1]!;
    let at = bounds[cells[i]!]!;
    view.setUint32(size, end - at, true);
    for (size += 4; at < end;) plain[size++] = bytes[at++]!;
  }
  return plain.subarray(0, size);
}

/** Each column in turn. One lasts until the next is asked for. */
export function* encodedColumns(batch: CellBatch): Generator<EncodedColumn> {
  const buffer = new ByteBuffer();
  for (let column = 0; column < batch.width; column++) {
    const [levels, filled] = filledCells(batch, column);
    const [cells = filled, indexes] = dictionaryOf(batch, filled) ?? [];
    yield { levels, count: cells.length, plain: plainOf(batch, cells, buffer), indexes };
  }
}

function filledCells({ bounds, rows, width }: CellBatch, column: number): [levels: Uint8Array, cells: Int32Array] {
  const [levels, cells] = [new Uint8Array(rows), new Int32Array(rows)];
  let count = 0;
  for (let row = 0, cell = column; row < rows; row++, cell += width) {
    if (bounds[cell] === bounds[cell + 1]) continue;
    levels[row] = 1;
    cells[count++] = cell;
  }
  return [levels, cells.subarray(0, count)];
}
