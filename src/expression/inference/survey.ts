import type { Database } from '../../database/database';
import { sql, type Sql } from '../../database/sql';
import { type NumberedCell, unpivoted, unpivotedInHalves } from '../../database/unpivot';

/** The cells of a table. `db` is a getter, because columns outlive the job that made them. */
export interface SurveyedTable {
  db: () => Database;
  rows: Sql;
  cells: readonly Sql[];
  /** For each column, whether it is known that no cell of it has a comma. */
  commaFree?: readonly boolean[];
  /** It is one of many small tables, which are better off with shared queries than with quick ones of their own. */
  isOneOfMany?: boolean;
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

/** A query on `cells`, in which `i` tells the columns apart, and `v` is the cell. */
type Question = (cells: Sql) => Sql;

type Asked = Map<SurveyedTable, NumberedCell[]>;

/** Several tables are work enough for several threads. */
function cellsOf(asked: Asked): Sql {
  const parts = [...asked].map(([{ rows }, columns]) =>
    (asked.size > 1 ? unpivoted : unpivotedInHalves)(rows, columns),
  );
  return sql`(${sql.join(parts, ' UNION ALL ')})`;
}

const TABLES_AT_ONCE = 50;

/** The columns that one question is about to be put to. */
class Batch {
  readonly #asked: Asked = new Map();
  readonly #rows: Promise<{ i: number }[]>;
  #columns = 0;
  #isSent = false;

  constructor(db: SurveyedTable['db'], question: Question) {
    this.#rows = new Promise((resolve) => setTimeout(resolve)).then(() => {
      this.#isSent = true;
      return db().rows(question(cellsOf(this.#asked)));
    });
  }

  takes(table: SurveyedTable): boolean {
    return !this.#isSent && (this.#asked.has(table) || this.#asked.size < TABLES_AT_ONCE);
  }

  async ask(table: SurveyedTable, index: number): Promise<unknown[]> {
    const [i, columns] = [this.#columns++, this.#asked.get(table) ?? []];
    columns.push([i, table.cells[index] ?? sql`NULL`]);
    this.#asked.set(table, columns);
    return (await this.#rows).filter((row) => row.i === i);
  }
}

const batches = new WeakMap<SurveyedTable['db'], WeakMap<Question, Batch>>();

/**
 * A question about each column's cells, answered once. Columns that are asked about together share one query, whose
 * rows name their column in `i`. So do those of tables with the same `db`, since a question takes longer to plan than a
 * small file takes to read.
 */
export function survey<Row>(table: SurveyedTable, question: Question): (index: number) => Promise<Row[]> {
  const ask = (index: number): Promise<Row[]> => {
    const open = batches.get(table.db) ?? new WeakMap<Question, Batch>();
    const last = open.get(question);
    const batch = last?.takes(table) ? last : new Batch(table.db, question);
    batches.set(table.db, open.set(question, batch));
    return batch.ask(table, index) as Promise<Row[]>;
  };
  const answers = table.cells.map((_, index) => once(() => ask(index)));
  return (index) => answers[index]?.() ?? Promise.resolve([]);
}
