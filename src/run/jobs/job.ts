import { type Database, oneRow } from '../../database/database';
import { type Sql, sql } from '../../database/sql';
import type { Column } from '../../expression/column';
import { computedColumn, describeColumns } from '../../expression/column-types';
import { bitsOf } from '../../files/delimited/verbatim';
import type { FileHost, StoredFile } from '../../files/disk';
import { type GridRecord, loadGrid } from '../../files/grid';
import { type CellLimit, tooManyCells } from '../../files/limits';
import { loadFile, loadOwnCsv, mayHoldTypedNumbers } from '../../files/read';
import type { LoadedFile, ReadOptions } from '../../files/table';
import { type Context, inUnions, type MadeColumn, type Rows, unionAll, UNITED_PARTS } from '../../nodes/rows';
import type { SourceNode } from '../../nodes/source';
import type { Progress } from '../results';
import type { SourceFiles } from '../sources/source-files';
import type { Cache, Made } from './cache';
import { Trace } from './trace';

export interface JobOptions {
  /** Ends this job alone. A file that it is loading goes on loading, since the next job will want it. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The time that SYSDATE stands for. */
  now?: Date;
  /** The job is refused as soon as a file that it waits for has more cells. Other jobs still get the file. */
  cellLimit?: CellLimit;
}

/** What the jobs of one job runner share. */
interface Shared {
  cache: Cache;
  /** For work that outlives a job, and that only the user cancels. */
  lasting(): FileHost;
  uncancellable: Database;
  running: ReadonlySet<Job>;
}

export type ColumnHints = Omit<Parameters<typeof describeColumns>[0], 'db' | 'rows' | 'headers'>;

export function localTime(date: Date): string {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace('T', ' ');
}

type Part = Pick<Rows, 'query' | 'keyLimit'>;

/** A lower and an upper bound on one column are usual, and cost less than its table would. */
const COMMON = 3;

let lastName = 0;

/** One piece of work on the database: a run, an analysis, a page of a grid. */
export class Job implements Context {
  readonly db: Database;
  readonly now: string;
  readonly clock?: Sql;
  /** The most cells of E$ to make at once. A join and a sort each spill to disk, but slowly, and can still run out of memory. */
  readonly sliceCells: number = 4_000_000;
  readonly signal: AbortSignal;
  readonly trace: Trace;
  /** For the rows that `without` gave: their origin, and the bits of all that it has lost since. */
  readonly #picked = new Map<Rows, { origin: Rows; leftOut: Sql }>();
  readonly #timesAsked = new Map<string, number>();
  readonly #cellLimit?: CellLimit;
  /** One getter for all the files that it reads, so that they share their surveys. */
  readonly #lastingDb = (): Database => this.shared.lasting().db;
  #awaitedFile?: { key: string; onCells: (cells: number) => void };

  constructor(
    readonly host: Required<FileHost>,
    options: JobOptions,
    private readonly shared: Shared,
  ) {
    this.db = host.db;
    this.signal = host.signal;
    this.now = localTime(options.now ?? new Date());
    this.trace = new Trace(options.onProgress);
    this.#cellLimit = options.cellLimit;
  }

  cached<Value>(key: string, make: () => Promise<Made<Value>>): Promise<Value> {
    return this.shared.cache.get(key, this, make, this.host.signal);
  }

  /** The rows of each of `more` follow those of `query`. */
  async table(query: Sql, more: readonly Sql[] = []): Promise<Sql> {
    const table = await this.cached(`table ${sql.join([query, ...more], ';').text}`, async () => {
      const name = sql.id(`result_${++lastName}`);
      await this.db.run(sql`CREATE OR REPLACE TABLE ${name} AS ${query}`);
      try {
        for (const part of more) await this.db.run(sql`INSERT INTO ${name} ${part}`);
      } catch (error) {
        await this.drop(name);
        throw error;
      }
      return { value: name, drop: () => this.drop(name) };
    });
    this.trace.note(`CREATE TABLE ${table.text} AS ${query.text}`);
    for (const part of more) this.trace.note(`INSERT INTO ${table.text} ${part.text}`);
    return table;
  }

  async tableIfCommon(query: Sql): Promise<Sql | undefined> {
    const asked = (this.#timesAsked.get(query.text) ?? 0) + 1;
    this.#timesAsked.set(query.text, asked);
    return asked < COMMON ? undefined : this.table(query);
  }

  drop(table: Sql): Promise<void> {
    return this.shared.uncancellable.run(sql`DROP TABLE IF EXISTS ${table}`);
  }

  advance(fraction: number, detail?: string): void {
    this.trace.advance(fraction, detail);
  }

  stored(width: number, lines: () => AsyncIterable<string[][]>, key = String(++lastName)): Promise<Sql> {
    async function* batches(): AsyncGenerator<GridRecord[]> {
      for await (const batch of lines()) yield batch.map((cells) => ({ cells }));
    }
    return this.cached(`lines ${key}`, async () => {
      const names = Array.from({ length: width }, (_, i) => `c${i}`);
      const grid = { layout: { format: 'delimited' as const }, names, batches: batches() };
      const loaded = await loadGrid({ name: 'the reply' }, grid, { footerRows: 0 }, this.host, this.db);
      return { value: loaded.rows, drop: () => loaded.drop() };
    });
  }

  row<Row>(query: Sql): Promise<Row> {
    this.trace.note(query.text);
    return this.cached(`row ${query.text}`, async () => ({ value: await oneRow<Row>(this.db, query) }));
  }

  async count(query: Sql): Promise<number> {
    return (await this.row<{ count: number }>(sql`SELECT count(*)::DOUBLE AS count FROM (${query})`)).count;
  }

  /** A bit for each key takes the place of an anti-join, which would lose the row order and need a sort. */
  async without(rows: Rows, keys: Sql): Promise<Rows> {
    const { origin, leftOut: earlier } = this.originOf(rows);
    const own = bitsOf(keys, rows.keyLimit);
    // One string for the whole path, or each filter would make every later query a level deeper.
    const bits = earlier ? sql`${own} | ${earlier}` : own;
    const { name, count } = await this.cached(`bits ${bits.text}`, async () => {
      const name = `left_out_${++lastName}`;
      await this.db.run(sql`SET VARIABLE ${sql.id(name)} = ${bits}`);
      const counted = sql`SELECT coalesce(bit_count(getvariable(${name})::BIT), 0)::DOUBLE AS count`;
      const value = { name, ...(await oneRow<{ count: number }>(this.db, counted)) };
      return { value, drop: () => this.shared.uncancellable.run(sql`RESET VARIABLE ${sql.id(name)}`) };
    });
    this.trace.note(`SET VARIABLE ${name} = ${bits.text}`);
    if (count === 0) return rows;
    const leftOut = sql`getvariable(${name})`;
    const query = sql`SELECT * FROM (${origin.query}) WHERE get_bit(${leftOut}, k::INTEGER) = 0`;
    const left = { ...rows, query, count: origin.count - count };
    this.#picked.set(left, { origin, leftOut });
    return left;
  }

  shortcut<Quick>(quick: Quick): Quick | undefined {
    return quick;
  }

  async concatenated(parts: readonly Part[], isCostly: boolean): Promise<Part> {
    let keyLimit = 0;
    const queries = parts.map(
      (part) => sql`SELECT * REPLACE (k + ${(keyLimit += part.keyLimit) - part.keyLimit} AS k) FROM (${part.query})`,
    );
    if (!isCostly && parts.length <= UNITED_PARTS) return { query: unionAll(queries), keyLimit };
    const [first = sql``, ...more] = inUnions(queries).map(unionAll);
    return { query: sql`SELECT * FROM ${await this.table(first, more)}`, keyLimit };
  }

  /** These cells of the rows, with the `k` and `n` that they would have in a file of their own. */
  async renumbered(cells: Sql, rows: Sql): Promise<Sql> {
    return sql`SELECT rowid AS k, rowid + 2 AS n, * FROM ${await this.table(sql`SELECT ${cells} FROM (${rows})`)}`;
  }

  /** The rows that these were picked from by `without` alone. Any other change makes them their own origin. */
  originOf(rows: Rows): { origin: Rows; leftOut?: Sql } {
    return this.#picked.get(rows) ?? { origin: rows };
  }

  /** It is not kept, because `origin` may read its cells differently next time. */
  column(rows: Sql, made: MadeColumn): Column {
    return computedColumn({ db: () => this.shared.lasting().db, rows, ...made });
  }

  columns(rows: Sql, headers: string[], hints: ColumnHints = {}): Promise<Column[]> {
    return this.cached(`columns ${JSON.stringify([headers, hints])} ${rows.text}`, async () => ({
      value: describeColumns({ db: this.#lastingDb, rows, headers, ...hints }),
    }));
  }

  async open(source: SourceNode, files: SourceFiles, { decimalMark, ...options }: ReadOptions): Promise<LoadedFile> {
    const file = await files.source(source);
    if (source.connection) return this.load(file, 'own');
    // The mark is left out where it changes no cell, so that setting it loads nothing again.
    const changesCells =
      decimalMark === ',' &&
      (await this.cached(`typed ${JSON.stringify([file.identity, options])}`, async () => ({
        value: await mayHoldTypedNumbers(file, options, this.host),
      })));
    return this.load(file, changesCells ? { ...options, decimalMark } : options);
  }

  /** `own`: a CSV that Sluice wrote, in which a row of empty cells is a row. A `limit` ends a load that is not yet made. */
  async load(
    file: StoredFile,
    options: ReadOptions | 'own',
    { limit }: { limit?: CellLimit } = {},
  ): Promise<LoadedFile> {
    const key = `file ${JSON.stringify([file.identity, options])}`;
    const waiting = (): Job[] => [...this.shared.running].filter((job) => job.#awaitedFile?.key === key);
    const onProgress = (fraction: number): void => waiting().forEach((job) => job.trace.advance(fraction));
    const onCells = (cells: number): void => waiting().forEach((job) => job.#awaitedFile?.onCells(cells));
    const refusal = new Promise<never>((_, refuse) => {
      const most = this.#cellLimit;
      this.#awaitedFile = {
        key,
        onCells: (cells) => most && cells > most.cells && refuse(tooManyCells(file.name, most)),
      };
    });
    const loading = this.cached(key, async () => {
      const host = { ...this.shared.lasting(), limit, onCells };
      const reading = options === 'own' ? loadOwnCsv(file, host) : loadFile(file, options, host, onProgress);
      // The database reads a file by itself, and only `read` can tell that it changed meanwhile.
      const loaded = await reading.finally(() => file.read(0, 0));
      return { value: loaded, drop: () => loaded.drop() };
    });
    return Promise.race([loading, refusal]);
  }
}
