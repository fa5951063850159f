import { type CellBatch, cellBatches } from '../cell-batches';
import type { FileHost } from '../disk';
import { MB } from '../limits';
import type { OutputTable } from '../table';

/** Their XML is about seven times as large. */
const BATCH_BYTES = MB / 4;

/** A table's rows, which one sheet after another takes. Their marks are one more column. */
export class TableRows {
  readonly names: string[];
  readonly #batches: AsyncGenerator<CellBatch, undefined>;
  batch?: CellBatch;
  /** The batch's next row. */
  index = 0;

  constructor(table: OutputTable, name: string, host: FileHost) {
    const { query, columns, marks } = table;
    const withMarks = marks ? { query, columns: [...columns, { name: 'marks', cell: marks }] } : table;
    this.names = columns.map((column) => column.name);
    this.#batches = cellBatches(withMarks, name, BATCH_BYTES, host);
  }

  async hasMore(): Promise<boolean> {
    if (this.index >= (this.batch?.rows ?? 0)) [this.batch, this.index] = [(await this.#batches.next()).value, 0];
    return this.batch !== undefined;
  }

  async close(): Promise<void> {
    await this.#batches.return(undefined);
  }
}
