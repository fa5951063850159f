import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { SluiceError } from '../errors/sluice-error';
import { likelyMeant } from '../errors/wording';
import { csvCell } from '../files/spool';
import { settingRemedy, valueIn } from '../http/values';
import { type Address, addressIn } from './address';
import { type Connector, DatabaseError, type Described, ERROR_TABLE_COMMENT, needing, type Open } from './connector';
import type {
  Connect,
  Csv,
  ErrorLines,
  Link,
  LoadCounts,
  LoadRequest,
  ReadRequest,
  TableLayout,
  TableName,
} from './link';
import { columnNamed, refersToItself } from './link';
import { loadRows, pathOf } from './loading';

/** A driver is loaded when it is first needed. */
const SYSTEMS: Record<Address['system'], () => Promise<{ open: Open }>> = {
  postgres: () => import('./postgres.node'),
  mysql: () => import('./mysql.node'),
};

const opened = async (address: Address): Promise<Connector> => (await SYSTEMS[address.system]()).open(address);

const MARKS = 'SLUICE_LOADS';

class DirectLink implements Link {
  /** For a database that commits at each change of a table's layout: a second connection, and the tables that it has made. */
  #side?: Promise<Connector>;
  #made: string[] = [];
  readonly #loaded: [table: string, columns: string[]][] = [];

  constructor(
    private readonly db: Connector,
    private readonly address: Address,
  ) {}

  get place(): string {
    return this.address.place;
  }

  async tables(): Promise<TableName[]> {
    return (await this.db.tables()).map(({ schema, name }) => ({ schema, name }));
  }

  /** A name may hold a point, so it is looked up and not split. Its case counts only where two differ in nothing else. */
  async #find(text: string): Promise<TableName | undefined> {
    const tables = await this.db.tables();
    const fitting = (spelled: (name: string) => string): TableName[] =>
      tables.filter(({ schema, name, isDefault }) =>
        [`${schema}.${name}`, ...(isDefault ? [name] : [])].map(spelled).includes(spelled(text)),
      );
    const [[exact], [alike, other]] = [fitting(String), fitting((name) => name.toLowerCase())];
    const found = exact ?? (other ? undefined : alike);
    return found && { schema: found.schema, name: found.name };
  }

  async #described(text: string): Promise<Described> {
    const table = await this.#find(text);
    if (table) return this.db.describe(table);
    const meant = likelyMeant(
      text,
      (await this.tables()).flatMap(({ schema, name }) => [name, `${schema}.${name}`]),
    );
    throw new SluiceError({
      field: 'table',
      cause: `${this.place} has no table ${text} that this user can see.`,
      remedy: meant ? `Did you mean ${meant}?` : 'Name it with its schema, or ask for the right to read it.',
    });
  }

  async describe(text: string): Promise<TableLayout | undefined> {
    const table = await this.#find(text);
    if (!table) return undefined;
    const { columns, ...layout } = await this.db.describe(table);
    return {
      ...layout,
      columns: columns.map(({ compared: _compared, assigned: _assigned, selected: _selected, ...column }) => column),
    };
  }

  async hasRows(table: string): Promise<boolean> {
    return (await this.db.rows(`SELECT 1 FROM ${pathOf(this.db, await this.#described(table))} LIMIT 1`)).length > 0;
  }

  async *read({ table, query = '', columns, decimalMark = '.' }: ReadRequest): Csv {
    const { db } = this;
    if (!table) return yield* db.read(query.trimEnd().replace(/;$/, ''), decimalMark);
    const layout = await this.#described(table);
    const key = columns ? undefined : layout.rules.find(({ type }) => type === 'PK')?.columns.map(db.quoted);
    const list = (columns ?? layout.columns.map(({ name }) => name)).map(
      (name) => columnNamed(layout, name)?.selected ?? db.quoted(name),
    );
    const order = key ? ` ORDER BY ${key.join()}` : '';
    yield* db.read(`SELECT ${list.join()} FROM ${pathOf(db, layout)}${order}`, decimalMark);
  }

  async empty(table: string): Promise<void> {
    const layout = await this.#described(table);
    await this.db.empty(pathOf(this.db, layout), refersToItself(layout)).catch((error: unknown) => {
      if (!(error instanceof DatabaseError) || error.type !== 'FK') throw error;
      throw new SluiceError({
        field: 'mode',
        cause: `Replacing ${layout.name} would delete rows that another table refers to, which this user cannot see.`,
        remedy: 'Load it by incremental.',
      });
    });
  }

  async #change(statement: string): Promise<void> {
    await (this.db.commitsDdl ? await (this.#side ??= opened(this.address)) : this.db).run(statement);
  }

  /** A database may cut a long name in silence. */
  #quoted(name: string): string {
    if (new TextEncoder().encode(name).length <= this.db.longestName) return this.db.quoted(name);
    throw new SluiceError({
      cause: `"${name}" is longer than the ${this.db.longestName} bytes that a name in ${this.place} may have.`,
      remedy: 'Give it a shorter one. For a column that only the error table has, set "errorTable" to false.',
    });
  }

  async create(text: string, columns: string[], key: string[]): Promise<void> {
    const table = text
      .split(/(?<=^[^.]+)\./)
      .map((part) => this.#quoted(part))
      .join('.');
    const parts = columns.map(
      (name) => `${this.#quoted(name)} ${this.db.sql.text(key.includes(name) ? key.length : undefined)}`,
    );
    await this.#change(
      `CREATE TABLE ${table} (${[...parts, ...(key.length > 0 ? [`PRIMARY KEY (${key.map(this.db.quoted).join()})`] : [])].join()})`,
    );
    if (this.db.commitsDdl) this.#made.push(table);
  }

  async load(request: LoadRequest, csv: Csv): Promise<LoadCounts> {
    const layout = await this.#described(request.table);
    this.#loaded.push([pathOf(this.db, layout), request.columns]);
    return loadRows(this.db, layout, request, csv);
  }

  shapeErrors(table: string, columns: string[]): Promise<void> {
    return this.#shape(table, columns).catch(
      needing(
        `Ask its administrator for the right to make and change ${table}, or switch off the error tables in the database (errorTable).`,
      ),
    );
  }

  async #shape(table: string, columns: string[]): Promise<void> {
    const { db } = this;
    const found = await this.describe(table);
    if (found && !found.isErrorTable) await this.#change(`DROP TABLE ${pathOf(db, found)}`);
    if (!found?.isErrorTable) await this.create(table, columns, []);
    const layout = await this.#described(table);
    const path = pathOf(db, layout);
    if (!layout.isErrorTable) await this.#change(db.sql.comment(path, db.literal(ERROR_TABLE_COMMENT)));
    for (const column of columns.filter((name) => !columnNamed(layout, name)))
      await this.#change(`ALTER TABLE ${path} ADD ${this.#quoted(column)} ${db.sql.text()}`);
  }

  async writeErrors({ table, columns, originColumn, origins }: ErrorLines, csv: Csv): Promise<void> {
    const [{ db }, layout] = [this, await this.#described(table)];
    const path = pathOf(db, layout);
    await db.run(`DELETE FROM ${path} WHERE ${db.quoted(originColumn)} IN (${origins.map(db.literal).join()})`);
    await db.copyIn(
      path,
      columns.map((name) => columnNamed(layout, name)?.name ?? name),
      csv,
    );
  }

  async mark(origin: string, mayWrite: boolean): Promise<string | undefined> {
    const { transaction } = this.db.sql;
    if (transaction) return (await this.db.rows<{ id: string }>(transaction.id))[0]?.id;
    if (!mayWrite || (await this.describe(MARKS))?.isErrorTable === false) return undefined;
    const [mark, columns] = [randomUUID(), ['ORIGIN', 'MARK']];
    const csv = Readable.from([Buffer.from(`${columns.join()}\n${csvCell(origin)},${mark}\n`)]);
    await this.shapeErrors(MARKS, columns);
    await this.writeErrors({ table: MARKS, columns, originColumn: 'ORIGIN', origins: [origin] }, csv);
    return mark;
  }

  async hasCommitted(mark: string): Promise<boolean | undefined> {
    const { db } = this;
    if (db.sql.transaction) {
      const [found] = await db.rows<{ status: string | null }>(db.sql.transaction.status(db.literal(mark)));
      return found?.status === 'committed' || (found?.status === 'aborted' ? false : undefined);
    }
    const table = await this.#find(MARKS);
    // The lock waits for a commit that is still under way.
    const query = table && `SELECT 1 FROM ${pathOf(db, table)} WHERE MARK = ${db.literal(mark)} FOR UPDATE`;
    return query !== undefined && (await db.rows(query)).length > 0;
  }

  async commit(): Promise<void> {
    // A counter does not go back with its transaction, so this comes last.
    for (const loaded of this.#loaded.splice(0)) await this.db.catchUp?.(...loaded);
    // They must stay from here on, since a commit that gets no answer may have been made.
    this.#made = [];
    await this.db.run('COMMIT');
  }

  async close(): Promise<void> {
    await this.db.end();
    const side = await this.#side?.catch(() => undefined);
    for (const table of this.#made.splice(0)) await side?.run(`DROP TABLE ${table}`).catch(() => undefined);
    await side?.end();
  }
}

/** Connects from this machine, to the addresses that `properties` hold. */
export const connectWith =
  (properties: Readonly<Record<string, string>>): Connect =>
  async (connection, access) => {
    const text = valueIn(properties, connection);
    if (!text)
      throw new SluiceError({
        field: 'connection',
        cause: `The property ${connection}, for the database's address, is not set.`,
        remedy: settingRemedy(connection),
      });
    const address = addressIn(connection, text);
    const db = await opened(address);
    await db.begin(access);
    return new DirectLink(db, address);
  };
