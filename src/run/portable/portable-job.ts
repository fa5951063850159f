import type { Database } from '../../database/database';
import { type Sql, sql } from '../../database/sql';
import { type FileFacts, firstRowOf, hasEmptyRows, type Layout, type LoadedFile } from '../../files/table';
import { type Rows, unionAll } from '../../nodes/rows';
import { Cache } from '../jobs/cache';
import { Job, type JobOptions } from '../jobs/job';

/** A job whose SQL means the same in a script and on a cluster. It relies on no row order, and keeps nothing as bits. */
export abstract class PortableJob extends Job {
  override readonly sliceCells = Infinity;

  constructor(local: Job, db: Database, options: JobOptions = {}) {
    const host = { ...local.host, db };
    super(host, options, { cache: new Cache(), lasting: () => host, uncancellable: db, running: new Set() });
  }

  /** Stores a query's rows with `k`, their place from 0, and gives the table's name. */
  abstract numbered(query: Sql): Promise<Sql>;

  override shortcut(): undefined {
    return undefined;
  }

  /** How many rows a part has is known only when the SQL runs. */
  override async concatenated(
    parts: readonly Pick<Rows, 'query' | 'keyLimit'>[],
  ): Promise<Pick<Rows, 'query' | 'keyLimit'>> {
    const all = unionAll(parts.map(({ query }, part) => sql`SELECT ${part} AS part, * FROM (${query})`));
    const table = await this.numbered(sql`SELECT * EXCLUDE (part, k) FROM (${all}) ORDER BY part, k`);
    return { query: sql`SELECT * FROM ${table}`, keyLimit: parts.reduce((sum, { keyLimit }) => sum + keyLimit, 0) };
  }

  override async renumbered(cells: Sql, rows: Sql): Promise<Sql> {
    return sql`SELECT *, k + 2 AS n FROM ${await this.numbered(sql`SELECT ${cells} FROM (${rows}) ORDER BY k`)}`;
  }

  override async without(rows: Rows, keys: Sql): Promise<Rows> {
    if ((await this.count(keys)) === 0) return rows;
    const left = sql`SELECT * FROM (${rows.query}) ANTI JOIN (${keys}) USING (k)`;
    const table = await this.trace.step({ label: 'Keep the rows that are left' }, 0, () => this.table(left));
    const query = sql`SELECT * FROM ${table}`;
    return { ...rows, query, count: await this.count(query) };
  }
}

export type TableFacts = Pick<FileFacts, 'layout' | 'headers' | 'decimalColumns'>;

/** A source that is a table, and so has no record that cannot be read. */
export function tableSource(rows: Sql, read: number, { layout, headers, decimalColumns }: TableFacts): LoadedFile {
  return {
    facts: { layout, headers, decimalColumns, read, unreadable: 0, skipped: {}, multilineCells: 0, lastRow: read + 1 },
    rows,
    unreadableRows: sql`SELECT k, n, '' AS message FROM (${rows}) WHERE FALSE`,
    keyLimit: read,
    drop: async () => undefined,
  };
}

/** `SELECT k, n, c0, c1, ...` of a numbered table. In text and on a sheet, a row of empty cells has a number but is not read. */
export function filledRows(table: Sql, cells: readonly Sql[], layout: Layout): Sql {
  const filter = hasEmptyRows(layout) ? sql`` : sql` WHERE coalesce(${sql.join(cells)}) IS NOT NULL`;
  return sql`SELECT k, k + ${firstRowOf(layout)} AS n, ${sql.join(cells)} FROM ${table}${filter}`;
}
