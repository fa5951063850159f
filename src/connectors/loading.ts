// Loads rows so that one which the database refuses costs only that row.
import { SluiceError } from '../errors/sluice-error';
import { formatCount } from '../errors/wording';
import { type Connector, DatabaseError, type Described, type DescribedColumn, needing } from './connector';
import {
  type Csv,
  lackingColumns,
  type LoadCounts,
  type LoadRequest,
  refersToItself,
  type Refusal,
  requirementOf,
  sameTable,
  type TableName,
  type TableRule,
} from './link';

/** Rows that only a trial can find take several statements each. */
const MOST_TRIALS = 200_000;

type Counts = Omit<LoadCounts, 'refusals'>;
/** Why rows would be refused, and a query for their `k`. */
type Finding = Omit<Refusal, 'rows'> & { query: string };

export const pathOf = ({ quoted }: Pick<Connector, 'quoted'>, { schema, name }: TableName): string =>
  `${quoted(schema)}.${quoted(name)}`;

let lastStage = 0;

/** The rows wait as text in a temporary table, `s`, from which they go into the table, `t`. */
class Load {
  readonly #stage: string;
  readonly #table: string;
  readonly #columns: DescribedColumn[];
  readonly #result: LoadCounts = { inserted: 0, updated: 0, refusals: [] };
  /** The rows that a trial has found, with what the database said. */
  readonly #refused = new Map<number, DatabaseError>();
  #trials = 0;

  constructor(
    private readonly db: Connector,
    private readonly layout: Described,
    private readonly request: LoadRequest,
  ) {
    [this.#stage, this.#table] = [db.quoted(`sluice_rows_${++lastStage}`), pathOf(db, layout)];
    this.#columns = request.columns.flatMap((name) => layout.columns.filter((column) => column.name === name));
  }

  async of(csv: Csv): Promise<LoadCounts> {
    const [{ db }, cells, last] = [this, this.#columns.map((_, i) => `c${i}`), this.request.limit];
    const { create, ready, indexed } = db.sql.stage(
      this.#stage,
      cells.map((cell) => `${cell} ${db.sql.text()}`).join(),
    );
    await db
      .run(create)
      .catch(needing('Ask its administrator for the right to make temporary tables, which a load needs.'));
    await db.copyIn(this.#stage, ['k', ...cells], csv);
    if (ready) await db.run(ready);
    let error = await this.#tryRows(0, last);
    if (error) await this.#takeOut(this.layout.rules.flatMap((rule) => this.#breaking(rule) ?? []));
    // Repeats cost a sort to find, so they are looked for only once one has shown.
    if (error && error.type !== 'AK') error = await this.#tryRows(0, last);
    if (!error) return this.#result;
    for (const rule of this.layout.rules) await this.#takeOut([this.#repeating(rule) ?? []].flat());
    if (!(await this.#tryRows(0, last))) return this.#result;
    if (indexed) await db.run(indexed);
    await this.#halve(0, last);
    await this.#retryChildren();
    return { ...this.#result, refusals: [...this.#result.refusals, ...this.#trialRefusals()] };
  }

  #text(name: string): string {
    return `s.c${this.request.columns.indexOf(name)}`;
  }

  #value(name: string): string {
    return this.#columns[this.request.columns.indexOf(name)]?.compared(this.#text(name)) ?? 'NULL';
  }

  #isIn(side: string, theirs: readonly string[], ours = theirs): string {
    return ours.map((name, i) => `${side}.${this.db.quoted(theirs[i] ?? '')} = ${this.#value(name)}`).join(' AND ');
  }

  /** Whether `t` is the row that `s` changes. Texts that only the table's collation takes for one are two keys. */
  get #isItsRow(): string {
    const { key } = this.request;
    if (!key) return 'false';
    const texts = this.#columns.filter(({ name, type }) => key.includes(name) && type.kind === 'text');
    return [
      this.#isIn('t', key),
      ...texts.map(({ name }) => this.db.sql.exactlyEqual(`t.${this.db.quoted(name)}`, this.#text(name))),
    ].join(' AND ');
  }

  async #apply(where: string): Promise<Counts> {
    const { db, request } = this;
    const all = this.#columns.map((column) => ({ column, text: this.#text(column.name) }));
    const sets = all.filter(({ column }) => request.key?.includes(column.name) === false);
    const updated =
      sets.length > 0
        ? await db.run(db.sql.update(this.#table, this.#stage, sets, `${this.#isItsRow} AND ${where}`))
        : 0;
    // A plain scan keeps the rows' order, and a join may not.
    const isNew = request.key
      ? `AND NOT EXISTS (SELECT 1 FROM ${this.#table} AS t WHERE ${this.#isItsRow}) ORDER BY s.k`
      : '';
    const added = `FROM ${this.#stage} AS s WHERE ${where} ${isNew}`;
    // MariaDB refuses an insert that lacks a required column, even one of no rows.
    if (
      lackingColumns(this.layout, this.#columns).length > 0 &&
      (await db.rows(`SELECT 1 ${added} LIMIT 1`)).length === 0
    )
      return { inserted: 0, updated };
    const inserted = await db.run(`
      INSERT INTO ${this.#table} (${request.columns.map(db.quoted).join()}) ${db.sql.overriding}
      SELECT ${all.map(({ column, text }) => column.assigned(text)).join()} ${added}`);
    return { inserted, updated };
  }

  /** Where a row is in its way, or what is `spared`, `work` is taken back, and the error is the result. */
  async #attempt<T>(work: () => Promise<T>, spared?: DatabaseError['about']): Promise<T | DatabaseError> {
    await this.db.run('SAVEPOINT sluice');
    const result = await work().catch(async (error: unknown) => {
      if (!(error instanceof DatabaseError) || !(error.type ?? error.about === spared)) throw error;
      await this.db.run('ROLLBACK TO SAVEPOINT sluice');
      return error;
    });
    await this.db.run('RELEASE SAVEPOINT sluice');
    return result;
  }

  /** Loads the rows from `first` and below `end`, or none of them, and then says why. */
  async #tryRows(first: number, end: number): Promise<DatabaseError | undefined> {
    const result = await this.#attempt(() => this.#apply(`s.k >= ${first} AND s.k < ${end}`));
    if (!(result instanceof DatabaseError)) {
      this.#result.inserted += result.inserted;
      this.#result.updated += result.updated;
      return undefined;
    }
    if (++this.#trials < MOST_TRIALS) return result;
    throw new SluiceError({
      cause: `${this.layout.name} refuses so many rows that ${formatCount(MOST_TRIALS)} trials did not find them all. It last said: ${result.said}.`,
      remedy: 'Add a rule that rejects such rows before the target.',
    });
  }

  /** Finds the rows in a stretch that did not load. */
  async #halve(first: number, end: number): Promise<void> {
    const middle = Math.floor((first + end) / 2);
    for (const [from, to] of [
      [first, middle],
      [middle, end],
    ] as const) {
      const error = from < to && (await this.#tryRows(from, to));
      if (error && to - from > 1) await this.#halve(from, to);
      else if (error) this.#refused.set(from, error);
    }
  }

  /** In a table that refers to itself, a row may have come before its parent. */
  async #retryChildren(): Promise<void> {
    let isWorthIt = refersToItself(this.layout);
    while (isWorthIt) {
      isWorthIt = false;
      for (const [k, { type }] of [...this.#refused].toReversed())
        if (type === 'FK' && !(await this.#tryRows(k, k + 1))) isWorthIt = this.#refused.delete(k);
    }
  }

  #trialRefusals(): Refusal[] {
    const primary = this.layout.rules.find(({ type }) => type === 'PK')?.name;
    return [...this.#refused].map(([k, { type = 'CK', said }]) => ({
      type: type === 'AK' && primary && said.includes(primary) ? 'PK' : type,
      requirement: `${this.layout.name} must take the row`,
      columns: [],
      finding: `it said: ${said}`,
      rows: [k],
    }));
  }

  #isLoaded({ columns }: TableRule): boolean {
    return columns.length > 0 && columns.every((name) => this.request.columns.includes(name));
  }

  #whereFilled({ columns }: TableRule): string {
    return `${this.#stage} AS s WHERE ${columns.map((name) => `${this.#text(name)} IS NOT NULL`).join(' AND ')}`;
  }

  #finding(rule: TableRule, finding: string, query: string): Finding {
    return { type: rule.type, columns: rule.columns, requirement: requirementOf(rule, this.layout), finding, query };
  }

  /** The rows that break a rule, whatever the other new rows are. */
  #breaking(rule: TableRule): Finding | undefined {
    const { type, columns } = rule;
    if (!this.#isLoaded(rule) || (type === 'FK' && (rule.hidesParents || sameTable(rule.parent, this.layout))))
      return undefined;
    if (type === 'CK') {
      const values = columns.map((name) => `${this.#value(name)} AS ${this.db.quoted(name)}`);
      const rows = `SELECT s.k AS sluice_row, ${values.join()} FROM ${this.#stage} AS s`;
      return this.#finding(rule, '', `SELECT sluice_row AS k FROM (${rows}) AS t WHERE NOT (${rule.condition})`);
    }
    const rows = `SELECT s.k FROM ${this.#whereFilled(rule)}`;
    if (type === 'FK') {
      const parents = `SELECT 1 FROM ${pathOf(this.db, rule.parent)} AS t WHERE ${this.#isIn('t', rule.parentColumns, columns)}`;
      return this.#finding(rule, 'is not there', `${rows} AND NOT EXISTS (${parents})`);
    }
    const twins = `SELECT 1 FROM ${this.#table} AS t WHERE ${this.#isIn('t', columns)} AND (${this.#isItsRow}) IS NOT TRUE`;
    return this.#finding(rule, 'is there already', `${rows} AND EXISTS (${twins})`);
  }

  /** Of the new rows that share a key, all but the first. */
  #repeating(rule: TableRule): Finding | undefined {
    if (!this.#isLoaded(rule) || (rule.type !== 'PK' && rule.type !== 'AK')) return undefined;
    const place = `ROW_NUMBER() OVER (PARTITION BY ${rule.columns.map((name) => this.#value(name)).join()} ORDER BY s.k)`;
    const query = `SELECT k FROM (SELECT s.k, ${place} AS place FROM ${this.#whereFilled(rule)}) AS copies WHERE place > 1`;
    return this.#finding(rule, 'counts there as the key of an earlier row', query);
  }

  /** A query that a row makes fail, or that this user may not run, finds nothing, and leaves its rows to the trials. */
  async #takeOut(findings: readonly Finding[]): Promise<void> {
    const refusals: Refusal[] = [];
    for (const { query, ...finding } of findings) {
      const found = await this.#attempt(() => this.db.rows<{ k: string | number }>(query), 'rights');
      if (Array.isArray(found) && found.length > 0)
        refusals.push({ ...finding, rows: found.map(({ k }) => Number(k)) });
    }
    const rows = [...new Set(refusals.flatMap((refusal) => refusal.rows))];
    for (let at = 0; at < rows.length; at += 50_000)
      await this.db.run(`DELETE FROM ${this.#stage} WHERE k IN (${rows.slice(at, at + 50_000).join()})`);
    this.#result.refusals.push(...refusals);
  }
}

/**
 * First all the rows are tried at once. If that fails, queries find those that break the table's keys and checks. What still
 * fails, as by a trigger, is found by halving.
 */
export const loadRows = (db: Connector, layout: Described, request: LoadRequest, csv: Csv): Promise<LoadCounts> =>
  new Load(db, layout, request).of(csv);
