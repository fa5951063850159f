import type { Database } from '../../database/database';
import { sql, type Sql } from '../../database/sql';

/** The cells of a table. `db` is a getter, because columns outlive the job that made them. */
export interface Cells {
  db: () => Database;
  rows: Sql;
  cells: readonly Sql[];
  /** For each column, whether it is known that no cell of it has a comma. */
  commaFree?: readonly boolean[];
}

/** Remembers an answer, but not a failure: the job that asked may only have been cancelled. */
export function once<T>(work: () => Promise<T>): () => Promise<T> {
  let answer: Promise<T> | undefined;
  return () =>
    (answer ??= work().catch((error: unknown) => {
      answer = undefined;
      throw error;
    }));
}

/** The cells of some columns, one below the other: `i` is the column's index and `v` the cell. */
function stacked({ rows, cells }: Cells, indexes: readonly number[]): Sql {
  const picked = sql.join(indexes.map((index) => cells[index] ?? null));
  return indexes.length === 1
    ? sql`(SELECT ${sql.join(indexes)} AS i, ${picked} AS v FROM (${rows}))`
    : sql`(SELECT unnest([${sql.join(indexes)}]) AS i, unnest([${picked}]) AS v FROM (${rows}))`;
}

/**
 * A question about each column's cells, answered once. Columns that are asked about together share one query, whose
 * rows name their column in `i`.
 */
export function survey<Row>(table: Cells, query: (cells: Sql) => Sql): (index: number) => Promise<Row[]> {
  let batch: { indexes: number[]; rows: Promise<(Row & { i: number })[]> } | undefined;
  const ask = async (index: number): Promise<Row[]> => {
    if (!batch) {
      const indexes: number[] = [];
      const rows = new Promise((resolve) => setTimeout(resolve)).then(() => {
        batch = undefined;
        return table.db().rows<Row & { i: number }>(
          query(
            stacked(
              table,
              indexes.toSorted((a, b) => a - b),
            ),
          ),
        );
      });
      batch = { indexes, rows };
    }
    batch.indexes.push(index);
    return (await batch.rows).filter((row) => row.i === index);
  };
  const answers = table.cells.map((_, index) => once(() => ask(index)));
  return (index) => answers[index]?.() ?? Promise.resolve([]);
}
