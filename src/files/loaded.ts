import { type Database, oneRow } from '../database/database';
import { type Sql, sql } from '../database/sql';
import type { StoredFile } from './disk';
import { columnNames, type Header, type ColumnSpan, spanOf } from './header';
import { isFilled } from './header-rows';
import { MB } from './limits';
import type { Skipped } from './skipped';
import type { Spool } from './spool';
import type { Layout, LoadedFile } from './table';

let tables = 0;
const cell = (column: number): Sql => sql.raw(`c${column}`);
const cells = (width: number): Sql[] => Array.from({ length: width }, (_, column) => cell(column));

const isRow = (mark: string): Sql => sql`NOT starts_with(coalesce(file.c0, ''), ${mark})`;

/** Tables that a cancelled job could not drop, since its database takes no more statements. The next job does. */
const abandoned = new Set<Sql>();

async function dropAbandoned(db: Database): Promise<void> {
  for (const name of abandoned) {
    await db.run(sql`DROP TABLE IF EXISTS ${name}`);
    abandoned.delete(name);
  }
}

const lineSizeOf = ({ longest }: Spool): number => longest + 1024;

/** A few more than DuckDB stores together. */
const GROUP_ROWS = 130_000;

/** A thread loads this much at a time. Where that is less than a group of rows, DuckDB copies them all once more. */
function bufferSize(spool: Spool, recordBytes: number): number {
  const group = Math.ceil(GROUP_ROWS * recordBytes);
  return Math.max(8 * MB + 2 * lineSizeOf(spool), group <= 32 * MB ? group : 0);
}

/** The options that a CSV needs beyond its dialect. The plainest are the fastest. */
export function careFor(spool: Spool): Sql {
  const [{ hasQuotedLineEnd, width }, lineSize] = [spool, lineSizeOf(spool)];
  return sql.join(
    [
      hasQuotedLineEnd ? sql`, parallel = false` : sql``,
      lineSize > MB ? sql`, max_line_size = ${lineSize}` : sql``,
      width === 0 ? sql`, null_padding = true` : sql``,
    ],
    '',
  );
}

/** SAP marks its totals with stars. */
const TOTAL =
  /^\*+$|^\**\s*((grand|sub) ?)?(totals?|sum|summe|gesamt(summe)?|totaal|totale|somme|suma|summa|razem|итого|合計|合计)(\s*:|\s+\(?\d+\)?)?$/i;

interface Known {
  footerRows?: number;
  isOwn?: boolean;
  skipped?: Skipped;
  decimals?: Set<number>;
}

/** The table that holds one file's records, placeholders too. */
export class RecordTable {
  readonly #name = sql.id(`file_${++tables}`);
  #leftOut = 0;

  constructor(
    private readonly db: Database,
    private readonly spool: Spool,
  ) {}

  /** `csv` has one line of headers, and then what the spool counted, which may be only the first `counted` bytes. */
  async fill(csv: StoredFile, width: number, counted = csv.size): Promise<void> {
    const { delimiter, lineEnd } = this.spool;
    const [care, buffer] = [careFor(this.spool), bufferSize(this.spool, counted / this.spool.records)];
    await dropAbandoned(this.db);
    const columns = sql.join(cells(width).map((name) => sql`${name}: 'VARCHAR'`));
    const records = sql`FROM read_csv(${await csv.sqlPath()},
      auto_detect = false, header = true, delim = ${delimiter}, new_line = ${JSON.stringify(lineEnd).slice(1, -1)},
      quote = '"', escape = '"', columns = {${columns}}, hive_partitioning = false, compression = 'none',
      buffer_size = ${buffer}${care})`;
    await this.db.run(sql`CREATE OR REPLACE TABLE ${this.#name} AS ${records}`);
  }

  /** For a table filled from the file itself, of whose last, empty rows the database reads some and not others. */
  async endAtLastRow(): Promise<void> {
    this.#leftOut = this.spool.records - this.spool.lastRead;
    if (this.#leftOut > 0) await this.db.run(sql`DELETE FROM ${this.#name} WHERE rowid >= ${this.spool.lastRead}`);
  }

  drop(): Promise<void> {
    abandoned.add(this.#name);
    return dropAbandoned(this.db).catch(() => undefined);
  }

  /** Takes the last `count` records that hold anything out of the table, and out of the spool's counts. */
  async #dropFooter(count: number): Promise<number> {
    if (count === 0) return 0;
    const { spool } = this;
    const footer = sql`SELECT rowid AS k, starts_with(coalesce(c0, ''), ${spool.mark}) AS is_unreadable FROM ${this.#name}
      WHERE c0 IS DISTINCT FROM ${spool.mark} ORDER BY k DESC LIMIT ${count}`;
    const { first, rows, unreadable } = await oneRow<{ first: number | null; rows: number; unreadable: number }>(
      this.db,
      sql`SELECT min(k)::DOUBLE AS first, count(*)::DOUBLE AS rows, count_if(is_unreadable)::DOUBLE AS unreadable FROM (${footer})`,
    );
    if (first === null) return 0;
    await this.db.run(sql`DELETE FROM ${this.#name} WHERE rowid >= ${first}`);
    spool.unreadable -= unreadable;
    spool.lastRead = first;
    return rows;
  }

  async #totalLabel(): Promise<string | undefined> {
    if (this.spool.lastRead < 3) return undefined;
    const [last] = await this.db.rows<object>(
      sql`SELECT COLUMNS('^c[0-9]$') FROM ${this.#name} WHERE rowid = ${this.spool.lastRead - 1}`,
    );
    const label = Object.values(last ?? {}).find((text): text is string => typeof text === 'string' && isFilled(text));
    return label !== undefined && TOTAL.test(label.trim()) ? label.trim() : undefined;
  }

  /** `known.skipped` counts what the reader has passed on as empty rows. */
  async describe(layout: Layout, header: Header, width: number, known: Known): Promise<LoadedFile> {
    const { mark, records, empty, multilineCells } = this.spool;
    const { loaded } = await oneRow<{ loaded: number }>(
      this.db,
      sql`SELECT count(*)::DOUBLE AS loaded FROM ${this.#name}`,
    );
    if (loaded + this.#leftOut !== records) throw new Error(`the database loaded ${loaded} of ${records} records`);
    const { frameRows = 0, footerRows: declared = 0, sepLine } = known.skipped ?? {};
    const footerRows = await this.#dropFooter(Math.max(0, (known.footerRows ?? 0) - declared));
    const { unreadable, lastRead } = this.spool;
    const { from, to } = await this.#usedSpan(spanOf(layout, [header.cells]), width);
    const renumbered = cells(to)
      .slice(from)
      .map((name, column) => sql`${name} AS ${cell(column)}`);
    const keys = sql`rowid AS k, rowid + ${header.row + 1} AS n`;
    const readable = empty + unreadable > 0 ? sql` WHERE ${isRow(mark)}` : sql``;
    const headers = columnNames(header.cells.slice(from), to - from);
    const skipped: Skipped = {
      sepLine,
      titleRows: header.titleRows,
      frameRows,
      footerRows: footerRows + declared,
      emptyRows: header.emptyRows + empty - frameRows - declared,
      emptyColumns: width - (to - from),
    };
    return {
      facts: {
        layout,
        headers,
        decimalColumns: known.decimals && headers.filter((_, column) => known.decimals?.has(from + column)),
        read: records - empty - footerRows,
        unreadable,
        skipped: Object.fromEntries(Object.entries(skipped).filter(([, count]) => count)),
        totalLabel: known.footerRows === undefined && !known.isOwn ? await this.#totalLabel() : undefined,
        multilineCells,
        lastRow: header.row + lastRead,
      },
      rows: sql`SELECT ${keys}, ${sql.join(renumbered)} FROM ${this.#name} AS file${readable}`,
      unreadableRows: sql`SELECT ${keys}, substr(c0, ${mark.length + 1}) AS message FROM ${this.#name}
        WHERE ${unreadable > 0} AND starts_with(c0, ${mark}) AND c0 <> ${mark}`,
      keyLimit: records,
      drop: () => this.drop(),
    };
  }

  /** The columns that are kept: the named ones, and those out to the first and the last that hold a value. */
  async #usedSpan(named: ColumnSpan, width: number): Promise<ColumnSpan> {
    if (named.from === 0 && named.to >= width) return named;
    const { mark } = this.spool;
    const unnamed = cells(width).flatMap((name, column) => {
      const holds = sql`regexp_matches(${name}, '[^\s\v\x{0}\x{85}\pZ\x{FEFF}]')`;
      return column >= named.from && column < named.to ? [] : [sql`WHEN ${holds} THEN ${column}`];
    });
    const { first, last } = await oneRow<{ first: number | null; last: number | null }>(
      this.db,
      sql`SELECT min(CASE ${sql.join(unnamed, ' ')} END) AS first, max(CASE ${sql.join(unnamed.toReversed(), ' ')} END) AS last
        FROM ${this.#name} AS file WHERE ${isRow(mark)}`,
    );
    return { from: Math.min(named.from, first ?? width), to: Math.max(named.to, (last ?? 0) + 1) };
  }
}
