import { type Database, oneRow } from '../database/database';
import { type Sql, sql } from '../database/sql';
import type { StoredFile } from './disk';
import { columnNames, extentOf, type Header } from './header';
import { MB } from './limits';
import type { Spool } from './spool';
import type { Layout, LoadedFile } from './table';

let tables = 0;
const cell = (column: number): Sql => sql.raw(`c${column}`);
const cells = (width: number): Sql[] => Array.from({ length: width }, (_, column) => cell(column));

/** The options that a CSV needs beyond its dialect. The plainest are the fastest. */
export function careFor({ hasQuotedLineEnd, longest, width }: Spool): Sql {
  const lineSize = longest + 1024;
  return sql.join(
    [
      hasQuotedLineEnd ? sql`, parallel = false` : sql``,
      lineSize > MB ? sql`, max_line_size = ${lineSize}, buffer_size = ${lineSize * 2 + 8 * MB}` : sql``,
      width === 0 ? sql`, null_padding = true` : sql``,
    ],
    '',
  );
}

/** The table that holds one file's records, placeholders too. */
export class RecordTable {
  readonly #name = sql.id(`file_${++tables}`);

  constructor(
    private readonly db: Database,
    private readonly spool: Spool,
  ) {}

  /** `csv` has one line of headers, and then what the spool counted. */
  async fill(csv: StoredFile, width: number): Promise<void> {
    const { delimiter, lineEnd } = this.spool;
    const care = careFor(this.spool);
    const columns = sql.join(cells(width).map((name) => sql`${name}: 'VARCHAR'`));
    await this.db.run(sql`CREATE OR REPLACE TABLE ${this.#name} AS FROM read_csv(${await csv.sqlPath()},
      auto_detect = false, header = true, delim = ${delimiter}, new_line = ${JSON.stringify(lineEnd).slice(1, -1)},
      quote = '"', escape = '"', columns = {${columns}}, hive_partitioning = false, compression = 'none'${care})`);
  }

  drop(): Promise<void> {
    return this.db.run(sql`DROP TABLE IF EXISTS ${this.#name}`);
  }

  async describe(layout: Layout, header: Header, width: number, sepLine = false): Promise<LoadedFile> {
    const { mark, records, empty, unreadable, multilineCells, lastRead } = this.spool;
    const { loaded } = await oneRow<{ loaded: number }>(
      this.db,
      sql`SELECT count(*)::DOUBLE AS loaded FROM ${this.#name}`,
    );
    if (loaded !== records) throw new Error(`the database loaded ${loaded} of ${records} records`);
    const kept = await this.#usedWidth(Math.max(1, extentOf(header.cells)), width);
    const keys = sql`rowid AS k, rowid + ${header.row + 1} AS n`;
    const readable = empty + unreadable > 0 ? sql` WHERE NOT starts_with(coalesce(c0, ''), ${mark})` : sql``;
    return {
      facts: {
        layout,
        headers: columnNames(header.cells, kept),
        read: records - empty,
        unreadable,
        skipped: {
          sepLine,
          titleRows: header.titleRows,
          emptyRows: header.emptyRows + empty,
          emptyColumns: width - kept,
        },
        multilineCells,
        lastRow: header.row + lastRead,
      },
      rows: sql`SELECT ${keys}, ${sql.join(cells(kept))} FROM ${this.#name}${readable}`,
      unreadableRows: sql`SELECT ${keys}, substr(c0, ${mark.length + 1}) AS message FROM ${this.#name}
        WHERE ${unreadable > 0} AND starts_with(c0, ${mark}) AND c0 <> ${mark}`,
      keyLimit: records,
      drop: () => this.drop(),
    };
  }

  /** The width without the last columns that have neither a name nor a value. */
  async #usedWidth(named: number, width: number): Promise<number> {
    if (named >= width) return width;
    const holds = (name: Sql): Sql => sql`regexp_matches(${name}, '[^\s\v\x{0}\x{85}\pZ\x{FEFF}]')`;
    const extents = cells(width).map((name, column) => sql`WHEN ${holds(name)} THEN ${column + 1}`);
    const extent = sql`CASE ${sql.join(extents.slice(named).reverse(), ' ')} END`;
    const query = sql`SELECT coalesce(max(${extent}), ${named})::INTEGER AS used FROM ${this.#name}`;
    return (await oneRow<{ used: number }>(this.db, query)).used;
  }
}
