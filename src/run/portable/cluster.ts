import type { Database } from '../../database/database';
import { quotedName } from '../../database/spark/terms';
import { inSparkSql } from '../../database/spark/translate';
import { type Sql, sql } from '../../database/sql';
import { problemOf, SluiceError } from '../../errors/sluice-error';

/** Runs a statement in Spark's own SQL. */
export type Execute = <Row>(statement: string, signal?: AbortSignal) => Promise<Row[]>;

/** Marks the tables that Sluice wrote, with the number of the run. */
const RUN_PROPERTY = 'sluice.session';

/** The parts of a name like `catalogue.schema`. A part with other signs goes in backticks. */
export function partsOf(name: string): string[] {
  const part = /[^.`]+|`(?:[^`]|``)+`/g;
  const parts = name.match(part) ?? [];
  if (parts.length === 0 || parts.join('.') !== name)
    throw new SluiceError({
      cause: `"${name}" is no name of a schema or a table.`,
      remedy: 'Write it like sales.people.',
    });
  return parts.map((each) => (each.startsWith('`') ? each.slice(1, -1).replaceAll('``', '`') : each));
}

/** One run's work in a schema: the tables that it stores on the way, and those that it leaves. */
export class Cluster {
  readonly db: Database;
  readonly #schema: string[];
  readonly #prefix = `sluice_${crypto.randomUUID().slice(0, 8)}`;
  readonly #scratch = new Set<string>();
  #names = 0;

  constructor(
    private readonly execute: Execute,
    schema: string,
    private readonly signal?: AbortSignal,
  ) {
    this.#schema = partsOf(schema);
    const rows = <Row>(query: Sql): Promise<Row[]> => this.ask(inSparkSql(query.text));
    this.db = { rows, run: (statement) => rows(statement).then(() => undefined) };
  }

  ask<Row>(statement: string): Promise<Row[]> {
    return this.execute(statement, this.signal);
  }

  /** A table of the schema, as a query names it. */
  table(name: string): Sql {
    return sql.join([...this.#schema, name].map(sql.id), '.');
  }

  /** The same, in Spark's SQL. Without a name, the schema. */
  path(...name: [] | [string]): string {
    return [...this.#schema, ...name].map(quotedName).join('.');
  }

  /** A name for a table that `clear` drops. */
  scratchName(): string {
    const name = `${this.#prefix}_${++this.#names}`;
    this.#scratch.add(name);
    return name;
  }

  /** The names of the schema's tables, in small letters. */
  async existing(ask: Execute = (statement) => this.ask(statement)): Promise<Set<string>> {
    const listed = await ask<{ tableName: string }>(`SHOW TABLES IN ${this.path()}`);
    return new Set(listed.map(({ tableName }) => tableName.toLowerCase()));
  }

  /** The number of the run that wrote a table, unless Sluice did not. */
  async runOf(name: string): Promise<number | undefined> {
    const properties = await this.ask<{ key: string; value: string }>(`SHOW TBLPROPERTIES ${this.path(name)}`);
    const found = properties.find(({ key }) => key === RUN_PROPERTY);
    return found && Number(found.value);
  }

  /** Stores a query's rows, and gives the table's name. With `run`, it is one to be kept. */
  async store(query: Sql, run?: number): Promise<string> {
    const name = this.scratchName();
    const mark = run === undefined ? '' : ` TBLPROPERTIES ('${RUN_PROPERTY}' = '${run}')`;
    await this.ask(`CREATE TABLE ${this.path(name)}${mark} AS ${inSparkSql(query.text)}`);
    return name;
  }

  /** Puts each stored table in the place of the one that it is listed under: all of them, or none. No cancel ends it. */
  async swapIn(stored: ReadonlyMap<string, string>): Promise<void> {
    const existing = await this.existing();
    // A new name may not give a catalogue, and Spark checks that a bare one is free in the session's current schema.
    await this.ask(`USE ${this.path()}`);
    const rename = (from: string, to: string): Promise<unknown> =>
      this.execute(`ALTER TABLE ${this.path(from)} RENAME TO ${quotedName(to)}`);
    const aside = (name: string): string => `${this.#prefix}_was_${name}`;
    const replaced = [...stored.keys()].filter((name) => existing.has(name.toLowerCase()));
    const moves = [...stored].flatMap(([name, table]): [string, string][] =>
      replaced.includes(name)
        ? [
            [name, aside(name)],
            [table, name],
          ]
        : [[table, name]],
    );
    const tried: typeof moves = [];
    try {
      for (const move of moves) {
        tried.push(move);
        await rename(...move);
      }
    } catch (error) {
      try {
        // The last may have been made, and only its answer lost.
        const [from = ''] = tried.at(-1) ?? [];
        if ((await this.existing(this.execute)).has(from.toLowerCase())) tried.pop();
        for (const [back, to] of tried.toReversed()) await rename(to, back);
      } catch {
        const cause = `Spark failed while the new tables were being put in place. ${problemOf(error).cause}`;
        const remedy = `Run again. Until then, each earlier table that was moved is whole in ${aside('NAME')}.`;
        throw new SluiceError({ cause, remedy }, 'failed');
      }
      throw error;
    }
    for (const table of stored.values()) this.#scratch.delete(table);
    for (const name of replaced) this.#scratch.add(aside(name));
  }

  /** Drops the scratch tables. Where that fails, it says which may be left. */
  async clear(): Promise<string | undefined> {
    const drops = [...this.#scratch].map((name) => this.execute(`DROP TABLE IF EXISTS ${this.path(name)}`));
    const isLeft = (await Promise.allSettled(drops)).some(({ status }) => status === 'rejected');
    return isLeft
      ? `Working tables whose names start with ${this.#prefix} may be left in ${this.#schema.join('.')}.`
      : undefined;
  }
}
