import { type Sql, sql } from '../../database/sql';
import type { Context } from '../rows';

let lastName = 0;

/** The tables of a long piece of work. Unlike a job's own, each can be freed as soon as it has served. */
export class Scratch {
  readonly #tables = new Set<Sql>();

  constructor(private readonly context: Pick<Context, 'db' | 'drop'>) {}

  /** Stores the rows of some queries, one statement for each, so that memory holds the work of one at a time. */
  async table(...[first = sql``, ...more]: Sql[]): Promise<Sql> {
    const name = sql.id(`scratch_${++lastName}`);
    this.#tables.add(name);
    await this.context.db.run(sql`CREATE TABLE ${name} AS ${first}`);
    for (const query of more) await this.add(name, query);
    return name;
  }

  add(table: Sql, query: Sql): Promise<void> {
    return this.context.db.run(sql`INSERT INTO ${table} ${query}`);
  }

  rows<Row>(query: Sql): Promise<Row[]> {
    return this.context.db.rows<Row>(query);
  }

  async count(query: Sql): Promise<number> {
    return (await this.rows<{ count: number }>(sql`SELECT count(*)::DOUBLE AS count FROM (${query})`))[0]!.count;
  }

  /** Stores what `query` makes of `table`, `size` rows at a time. */
  async sliced(table: Sql, size: number, query: (slice: Sql) => Sql, advance: (done: number) => void): Promise<Sql> {
    const count = await this.count(sql`FROM ${table}`);
    const from = (start: number): Sql => query(sql`FROM ${table} WHERE rowid >= ${start} AND rowid < ${start + size}`);
    const result = await this.table(from(0));
    for (let start = size; start < count; start += size) {
      advance(start / count);
      await this.add(result, from(start));
    }
    return result;
  }

  async drop(...tables: Sql[]): Promise<void> {
    for (const table of tables) if (this.#tables.delete(table)) await this.context.drop(table);
  }

  dropAllBut(...kept: Sql[]): Promise<void> {
    return this.drop(...[...this.#tables].filter((table) => !kept.includes(table)));
  }
}
